"""Entries from tables, whatever kind of file they came in."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest

from qa_bot.faq.cells import text_of
from qa_bot.faq.columns import Sample, guess_columns, name_columns
from qa_bot.faq.header_rows import find_header, is_header
from qa_bot.faq.headers import CONTINUED, recognise
from qa_bot.faq.limits import MAX_CELLS, MAX_ROWS
from qa_bot.faq.phrasing import asks
from qa_bot.faq.readers.grids import Row, Table, plain_tables
from qa_bot.faq.readers.rows import RowReader
from qa_bot.faq.reading import Column, FaqError, Findings, excerpt

_UNNAMED_SHEET = re.compile(r"(sheet|工作表|表格?|table)\s*\d*( \(\d+\))?", re.IGNORECASE)
_INSTRUCTIONS = re.compile(r"(?i)(使用|填写|导入|模板)?(说明|示例|须知)|readme|instructions?")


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
        """Whether it has questions and answers, or is a list of more wordings for questions found elsewhere."""
        return len({"question", "similar", "answer"}.intersection(self.fields)) > 1

    @property
    def plainly_faq(self) -> bool:
        """Whether the header or the wording says that this is a FAQ, rather than its shape alone."""
        if not self.usable:
            return False
        questions = self.sample[self.fields.index("question" if "question" in self.fields else "similar")]
        return is_header(self.headers) or (any(map(asks, questions)) and not _INSTRUCTIONS.fullmatch(self.table.title))


def read_tables(tables: Sequence[Table], findings: Findings) -> None:
    """Add the entries of the tables. Beside tables that are plainly a FAQ, others are taken for instructions."""
    if sum(len(table.rows) for table in tables) > MAX_ROWS:
        raise FaqError.too_many_rows()
    layouts = [_lay_out(part) for table in tables if table.rows for part in plain_tables(table)]
    strict = any(layout.plainly_faq for layout in layouts)
    named = any(layout.usable and is_header(layout.headers) for layout in layouts)
    for layout in layouts:
        if strict and not layout.plainly_faq and (named or any(layout.headers) or len(layout.body) < 3):
            layout.fields = ["ignore"] * len(layout.fields)
        _offer_columns(layout, findings)
    titles = {layout.table.title for layout in layouts if "answer" in layout.fields and layout.body}
    for layout in layouts:
        table = layout.table
        if not layout.usable:
            reason = f"找不到问题列和答案列，这 {len(table.rows)} 行都没有导入"
            findings.skip(f"{table.rows[0][0]}起", reason, " ".join(table.top()[0]))
            continue
        for place, cells in layout.above:
            findings.skip(place, "表头上方的标题或说明", " ".join(map(text_of, cells)))
        if not any(layout.headers) and all(len(cell) <= 8 and not asks(cell) for cell in table.top()[0]):
            findings.note(table.rows[0][0], "没有认出表头，这一行也当作了问答", " ".join(table.top()[0]))
        is_category = len(titles) > 1 and table.title in titles and not _UNNAMED_SHEET.fullmatch(table.title)
        body = replace(table, rows=layout.body, title=table.title if is_category else "")
        RowReader(body, layout.headers, layout.fields, findings).read()


def _lay_out(table: Table) -> _Layout:
    headers, above, body = table.headers or [], [], table.rows
    if table.headers is None and (index := find_header(top := table.top())) is not None:
        headers, above, body = top[index], table.rows[:index], table.rows[index + 1 :]
        if body and _subdivides(headers, below := Table(body[:1]).top()[0]):
            headers, body = [lower or upper for upper, lower in zip_longest(headers, below, fillvalue="")], body[1:]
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


def _subdivides(header: list[str], below: list[str]) -> bool:
    """Whether a row completes a header that has cells merged across, as 标准问 and 相似问 under 问题."""
    names = [recognise(lower) for upper, lower in zip(header, below, strict=False) if lower and not upper]
    return bool(names) and all(name and not name.vague for name in names)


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
