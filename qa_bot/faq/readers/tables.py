"""Entries from tables, whatever kind of file they came in."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from qa_bot.faq.cells import Cell, asks, text_of
from qa_bot.faq.columns import HEADER_ROWS, Sample, find_header, guess_columns, is_header, name_columns
from qa_bot.faq.headers import recognise
from qa_bot.faq.limits import MAX_CELLS, MAX_ROWS
from qa_bot.faq.readers.rows import CONTINUED, RowReader
from qa_bot.faq.reading import Column, FaqError, Findings, excerpt

Row = tuple[str, list[Cell]]  # its place, and its cells

_UNNAMED_SHEET = re.compile(r"(sheet|工作表|表格?|table)\s*\d*( \(\d+\))?", re.IGNORECASE)
_LABEL = re.compile(r"(问题?|答案?|回答|相似问题?|分类|q|a|question|answer)\s*\d*\s*[:：]?", re.IGNORECASE)


@dataclass(slots=True)
class Table:
    """Rows that are not blank, in which the header has yet to be found unless it is given."""

    rows: list[Row]
    title: str = ""
    headers: list[str] | None = None
    delimiter: str = ""  # of a text file, where a row with too many cells may be an answer that was not quoted
    links: dict[tuple[str, int], str] = field(default_factory=dict)  # by place and column

    def top(self) -> list[list[str]]:
        """The cells of the rows that may hold a header."""
        return [[text_of(cell).strip() for cell in cells] for _, cells in self.rows[:HEADER_ROWS]]

    def as_lines(self) -> list[tuple[str, str]] | None:
        """The table as running text, if that is what it holds: one column, or 问题 and 答案 on alternate rows."""
        top = [[cell for cell in cells if cell] for cells in self.top()]
        labelled = sum(any(map(_LABEL.fullmatch, cells[-2:-1])) for cells in top)
        if self.headers is not None or any(map(is_header, top)):
            return None
        if labelled <= len(top) * 0.6 and any(len(cells) > 1 for cells in top):
            return None
        texts = ((place, [text for cell in cells if (text := text_of(cell).strip())]) for place, cells in self.rows)
        if labelled:
            return [
                (place, "：".join([cell.rstrip(":：") for cell in cells[-2:-1]] + cells[-1:])) for place, cells in texts
            ]
        return [(place, line) for place, cells in texts for line in " ".join(cells).split("\n")]


@dataclass(slots=True)
class _Layout:
    table: Table
    above: list[Row]
    body: list[Row]
    headers: list[str]
    sample: Sample
    fields: list[str]

    @property
    def usable(self) -> bool:
        return "answer" in self.fields and ("question" in self.fields or "similar" in self.fields)

    @property
    def plainly_faq(self) -> bool:
        """Whether the header or the wording says that this is a FAQ, rather than its shape alone."""
        if not self.usable:
            return False
        questions = self.sample[self.fields.index("question" if "question" in self.fields else "similar")]
        return is_header(self.headers) or any(map(asks, questions))


def read_tables(tables: Sequence[Table], findings: Findings) -> None:
    """Add the entries of the tables. Beside tables that are plainly a FAQ, others are taken for instructions."""
    if sum(len(table.rows) for table in tables) > MAX_ROWS:
        raise FaqError.too_large(f"表格超过了 {MAX_ROWS:,} 行的上限")
    layouts = [_lay_out(part) for table in tables if table.rows for part in _side_by_side(_upright(table))]
    strict = any(layout.plainly_faq for layout in layouts)
    named = any(layout.usable and is_header(layout.headers) for layout in layouts)
    for layout in layouts:
        if strict and not layout.plainly_faq and (named or any(layout.headers) or len(layout.body) < 3):
            layout.fields = ["ignore"] * len(layout.fields)
        _offer_columns(layout, findings)
    titles = {layout.table.title for layout in layouts if layout.usable and layout.body}
    for layout in layouts:
        table = layout.table
        if not layout.usable:
            reason = f"找不到问题列和答案列，这 {len(table.rows)} 行都没有导入"
            findings.skip(f"{table.rows[0][0]}起", reason, " ".join(table.top()[0]))
            continue
        for place, cells in layout.above:
            findings.skip(place, "表头上方的标题或说明", " ".join(map(text_of, cells)))
        category = table.title if len(titles) > 1 and not _UNNAMED_SHEET.fullmatch(table.title) else ""
        RowReader(layout.headers, layout.fields, findings, category, table.delimiter, table.links).read(layout.body)


def _upright(table: Table) -> Table:
    """Turn a table whose header runs down its first column."""
    top = table.top()
    if (
        table.headers is not None
        or len(top) > 10
        or any(map(is_header, top))
        or not is_header([cells[0] for cells in top])
    ):
        return table
    columns = zip_longest(*(cells for _, cells in table.rows), fillvalue="")
    where = f"工作表“{table.title}”" if table.title else ""
    return Table([(f"{where}第 {n} 列", list(cells)) for n, cells in enumerate(columns, 1) if any(cells)], table.title)


def _side_by_side(table: Table) -> Iterator[Table]:
    """Part a table whose header is 问题, 答案, 问题, 答案."""
    header = [] if table.headers else next(filter(is_header, table.top()), [])
    roles = [(index, name.field) for index, name in enumerate(map(recognise, header)) if name and not name.vague]
    roles = [(index, role) for index, role in roles if role in ("question", "answer")]
    if len(roles) < 4 or [role for _, role in roles] != ["question", "answer"] * (len(roles) // 2):
        yield table
        return
    starts = [0, *(index + 1 for index, _ in roles[1:-1:2])]
    for start, end in zip_longest(starts, starts[1:]):
        yield Table([(place, cells[start:end]) for place, cells in table.rows if any(cells[start:end])], table.title)


def _lay_out(table: Table) -> _Layout:
    headers, above, body = table.headers or [], [], table.rows
    if table.headers is None and (index := find_header(top := table.top())) is not None:
        headers, above, body = top[index], table.rows[:index], table.rows[index + 1 :]
    width = max(len(headers), max((len(cells) for _, cells in body), default=0))
    if width * len(body) > MAX_CELLS:
        raise FaqError.too_large(f"表格有 {len(body):,} 行、{width:,} 列，超过了 {MAX_CELLS:,} 个单元格的上限")
    if table.delimiter:  # cells past the usual last one are no columns: see RowReader
        widths = Counter(len(cells) for _, cells in body if len(cells) > 1)
        width = len(headers) or max(sorted(widths), key=widths.__getitem__, default=1)
    headers = headers + [""] * (width - len(headers))
    for _, cells in body:
        cells += [""] * (width - len(cells))
    head = body[:200] if any(headers) or len(body) < 3 else [row for row in body[:200] if sum(map(bool, row[1])) > 1]
    sample = [[text for _, cells in head if (text := text_of(cells[i]).strip())] for i in range(width)]
    fields = name_columns(headers, sample)
    if "answer" not in fields and "question" not in fields:
        fields = guess_columns(sample)
    return _Layout(table, above, body, headers, sample, fields)


def _offer_columns(layout: _Layout, findings: Findings) -> None:
    """List the columns for the owner, and apply the owner's choices. Sheets that are laid out alike share them."""
    keys: set[str] = set()
    for index, (header, cells) in enumerate(zip(layout.headers, layout.sample, strict=True)):
        if header.endswith(CONTINUED) or not (header or any(row[index] for _, row in layout.body)):
            continue
        key = excerpt(header, 40) or f"第 {index + 1} 列"
        if key in keys:
            key += f"（第 {index + 1} 列）"
        keys.add(key)
        if findings.guesses.setdefault(key, layout.fields[index]) != layout.fields[index]:
            key = f"{layout.table.title or layout.table.rows[0][0]}：{key}"
        layout.fields[index] = findings.choices.get(key, layout.fields[index])
        findings.columns.setdefault(key, Column(key, layout.fields[index], tuple(map(excerpt, islice(cells, 3)))))
