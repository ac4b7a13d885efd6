"""Tables from comma- or tab-separated text."""

import csv
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from qa_bot.faq.cells import asks
from qa_bot.faq.columns import HEADER_ROWS, is_header
from qa_bot.faq.limits import MAX_BYTES
from qa_bot.faq.readers.tables import Row, Table
from qa_bot.faq.reading import FaqError

_DELIMITERS = "\t,;|"


def _top(text: str, delimiter: str, count: int) -> list[list[str]]:
    csv.field_size_limit(MAX_BYTES)
    rows = csv.reader(StringIO(text[:500_000]), delimiter=delimiter, skipinitialspace=True)
    return list(islice(filter(any, rows), count))


def delimiter_by_header(text: str) -> str | None:
    """Return the delimiter that makes a header of one of the first rows. Typed by hand, it may be full-width."""
    for delimiter in _DELIMITERS + "，；":
        if any(is_header(cells) for cells in _top(text, delimiter, HEADER_ROWS) if not cells[0].startswith("|")):
            return delimiter
    return None


def delimiter_by_shape(text: str) -> str | None:
    """Return the delimiter that parts most rows into the same number of cells. Of equals, a tab is the likeliest."""
    shares = {}
    for delimiter in _DELIMITERS:
        rows = _top(text, delimiter, 200)
        widths = Counter(len(cells) for cells in rows if sum(map(bool, cells)) > 1)
        if widths and widths.total() > len(rows) * (0.3 if delimiter == "\t" else 0.55):
            shares[delimiter] = (max(widths.values()) + widths.total()) / len(rows) + (delimiter == "\t")
    return max(shares, key=shares.__getitem__, default=None)


def read_delimited(text: str, delimiter: str) -> Table:
    """Return the table. A quote that is never closed does not swallow the rows after it."""
    lines = text.split("\n")
    try:
        rows = list(_quoted_rows(lines, delimiter))
    except FaqError:
        if delimiter != "\t":
            raise
        rows = [(number, line.split("\t")) for number, line in enumerate(lines, 1)]  # such files often quote nothing
    kept: list[Row] = [(f"第 {number} 行", [*cells]) for number, cells in rows if any(map(str.strip, cells))]
    return Table(kept, delimiter=delimiter)


def _quoted_rows(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    while (start := reader.line_num + 1) <= len(lines):
        try:
            cells = next(reader)
            stray = reader.line_num > start and all(
                _is_row(line, delimiter, len(cells)) for line in lines[start : reader.line_num]
            )
        except csv.Error:  # within one line, as in `"七天"内可退`, the quotes are just text
            cells, stray = (
                lines[start - 1].split(delimiter),
                reader.line_num > start or lines[start - 1].count('"') % 2 > 0,
            )
        if stray:
            raise FaqError(
                f'第 {start} 行的英文双引号（"）没有配对，分不清这一行在哪里结束。请补上或删去它，然后重新导入。'
            )
        yield start, cells


def _is_row(line: str, delimiter: str, width: int) -> bool:
    """Whether a line inside a quoted cell is really a row of its own, caught between two stray quotes."""
    cells = line.split(delimiter)
    return width > 1 and len(cells) == width and any(map(asks, cells[:-1]))
