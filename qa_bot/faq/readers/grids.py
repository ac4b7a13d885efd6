"""A table as a file has it, and the plain tables that it may be made of."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise, zip_longest

from qa_bot.faq.cells import Cell, text_of
from qa_bot.faq.header_rows import HEADER_ROWS, is_header
from qa_bot.faq.headers import recognise

Row = tuple[str, list[Cell]]  # its place, and its cells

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


def plain_tables(table: Table) -> list[Table]:
    """Return the table as one or more with a single header across the top."""
    if table.headers is not None:
        return [table]
    return [part for block in _stacked(_upright(table)) for part in _side_by_side(block)]


def _upright(table: Table) -> Table:
    """Turn a table whose header runs down its first column."""
    top = table.top()
    if len(top) > 10 or any(map(is_header, top)) or not is_header([cells[0] for cells in top]):
        return table
    columns = zip_longest(*(cells for _, cells in table.rows), fillvalue="")
    where = f"工作表“{table.title}”" if table.title else ""
    return Table([(f"{where}第 {n} 列", list(cells)) for n, cells in enumerate(columns, 1) if any(cells)], table.title)


def _side_by_side(table: Table) -> Iterator[Table]:
    """Part a table whose header is 问题, 答案, 问题, 答案."""
    header = next(filter(is_header, table.top()), [])
    roles = [(index, name.field) for index, name in enumerate(map(recognise, header)) if name and not name.vague]
    roles = [(index, role) for index, role in roles if role in ("question", "answer")]
    if len(roles) < 4 or [role for _, role in roles] != ["question", "answer"] * (len(roles) // 2):
        yield table
        return
    starts = [0, *(index + 1 for index, _ in roles[1:-1:2])]
    for start, end in zip_longest(starts, starts[1:]):
        yield Table([(place, cells[start:end]) for place, cells in table.rows if any(cells[start:end])], table.title)


def _stacked(table: Table) -> Iterator[Table]:
    """Part a table where another header begins, further down than the first."""
    top = table.top()
    first = next((index for index, cells in enumerate(top) if is_header(cells)), len(table.rows))
    starts = [0]
    for index, (_, cells) in enumerate(table.rows[first + 2 :], first + 2):
        if cells != table.rows[first][1] and any(cell and cell in top[first] for cell in cells):
            texts = [text_of(cell) for cell in cells if cell]
            if is_header(texts) and sum(recognise(text) is None for text in texts) <= 1:
                starts.append(index)
    for start, end in pairwise([*starts, len(table.rows)]):
        yield replace(table, rows=table.rows[start:end])
