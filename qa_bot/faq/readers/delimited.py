"""Tables from comma- or tab-separated text."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice
from typing import Any

from qa_bot.faq.header_rows import HEADER_ROWS, is_header
from qa_bot.faq.headers import recognise
from qa_bot.faq.limits import MAX_BYTES, MAX_CELLS, MAX_ROWS
from qa_bot.faq.phrasing import asks, ends_asking
from qa_bot.faq.readers.grids import Row, Table
from qa_bot.faq.reading import FaqError

_DELIMITERS = "\t,;|"
_SEPARATORS = ("###", "##", "----", "——", "=>", "=", "：", "，", "\u3000", " ")
_MARKDOWN_TABLE = re.compile(r"^\|[ :]*-[-|: ]*$", re.MULTILINE)


def _reader(lines: Iterable[str], delimiter: str, spaced: bool, strict: bool = False) -> Any:
    csv.field_size_limit(MAX_BYTES)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=spaced, strict=strict)


def _top(text: str, delimiter: str, count: int) -> list[list[str]]:
    return list(islice(filter(any, _reader(StringIO(text), delimiter, spaced=True)), count))


def delimiter_by_header(text: str) -> str | None:
    """Return the delimiter that makes a header of one of the first rows. Typed by hand, it may be full-width."""
    delimiters = _DELIMITERS.replace("|", "") if _MARKDOWN_TABLE.search(text) else _DELIMITERS
    for delimiter in delimiters + "，；":
        if any(map(is_header, _top(text, delimiter, HEADER_ROWS))):
            return delimiter
    return None


def delimiter_by_shape(text: str, named: bool) -> str | None:
    """Return the delimiter that parts most rows into the same number of cells. Of equals, a tab is the likeliest.

    Unless the file is `named` as a table, it is none if its questions end their lines, as they do in prose.
    """
    shares = {}
    for delimiter in _DELIMITERS if named or not _MARKDOWN_TABLE.search(text) else "":
        rows = _top(text, delimiter, 200)
        widths = Counter(len(cells) for cells in rows if sum(map(bool, cells)) > 1)
        ends = [ends_asking(cells[-1]) for cells in rows if any(map(asks, cells)) and not recognise(cells[0])]
        is_prose = not named and sum(ends) * 2 > len(ends)
        if widths and not is_prose and widths.total() > len(rows) * (0.3 if delimiter == "\t" else 0.55):
            shares[delimiter] = (max(widths.values()) + widths.total()) / len(rows) + (delimiter == "\t")
    return max(shares, key=shares.__getitem__, default=None)


def read_delimited(text: str, delimiter: str) -> Table:
    """Return the table. A quote that is never closed does not swallow the rows after it."""
    if text.count(delimiter) > MAX_CELLS:
        raise FaqError.too_large(f"表格超过了 {MAX_CELLS:,} 个单元格的上限")
    lines = text.split("\n")
    try:
        return _table(_quoted_rows(lines, delimiter), delimiter)
    except FaqError:
        if delimiter != "\t":
            raise
    return _table(enumerate((line.split("\t") for line in lines), 1), delimiter)  # such files often quote nothing


def _table(rows: Iterable[tuple[int, list[str]]], delimiter: str) -> Table:
    filled: Iterator[Row] = ((f"第 {number} 行", [*cells]) for number, cells in rows if any(map(str.strip, cells)))
    return Table(list(islice(filled, MAX_ROWS + 1)), delimiter=delimiter)  # one too many is enough to be refused


def read_pairs(text: str) -> Table | None:
    """Return the table if every line is a question, some separator of the owner's own choosing, and an answer."""
    lines = [(f"第 {number} 行", line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    for separator in _SEPARATORS if len(lines) > 1 else ():
        lefts = (line.partition(separator)[0] for _, line in lines[:200] if separator in line and not ends_asking(line))
        questions = [left for left in lefts if not re.search(r"[?？].|^\W|^\d+[.、]", left.strip())]
        if len(questions) >= len(lines[:200]) * 0.9 and sum(map(asks, questions)) >= len(questions) / 2:
            return Table([(place, [*line.split(separator, 1)]) for place, line in lines])
    return None


def _quoted_rows(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    spaced = any(f'{delimiter} "' in line for line in lines[:200])
    reader = _reader((f"{line}\n" for line in lines), delimiter, spaced, strict=True)
    while (start := reader.line_num + 1) <= len(lines):
        try:
            cells = next(reader)
            stray = reader.line_num > start and all(
                _is_row(line, delimiter, len(cells)) for line in lines[start : reader.line_num]
            )
        except csv.Error:  # within one line, as in `"七天"内可退`, the quotes are just text
            cells = lines[start - 1].split(delimiter)
            stray = reader.line_num > start or lines[start - 1].count('"') % 2 > 0
        if stray:
            raise FaqError(
                f'第 {start} 行的英文双引号（"）没有配对，分不清这一行在哪里结束。请补上或删去它，然后重新导入。'
            )
        yield start, cells


def _is_row(line: str, delimiter: str, width: int) -> bool:
    """Whether a line inside a quoted cell is really a row of its own, caught between two stray quotes."""
    cells = line.split(delimiter)
    return width > 1 and len(cells) == width and any(map(asks, cells[:-1]))
