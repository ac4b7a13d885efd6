"""A script: a workbook on standard input, its sheets' text as JSON on standard output, in limited memory."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from io import BytesIO
from typing import Any
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

import python_calamine as calamine

_MEMORY = 1536 * 2**20
_BUILT_IN = {"9": "0%", "10": "0.00%"}
_PADDING = re.compile(r"[_*].|\[(?!\$)[^]]*\]|\[\$|(?:-\w+)?\]")  # spacing, colours, and the brackets of [$¥-804]
_UNIT = r"""((?:"[^"]*"|\\.|[%$ ]|[^ -~])*)"""
_FORMAT = re.compile(rf"{_UNIT}(?:General|([#,]*0+)(?:\.(0+))?){_UNIT}")
_STYLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)" s="(\d+)"(?: t="n")?>')


def _text(value: object) -> str:
    """Return a cell as the owner sees it: 400, not 400.0."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e21 else f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime | time) and not value.second:
        return str(value)[:-3]
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
    return str(value)


def _formatted(number: str, form: re.Match[str]) -> str:
    """Return a number in a format with a unit or leading zeros: 15%, ¥1,200.00, 00420."""
    before, digits, decimals, after = form.groups("")
    value = Decimal(number) * (100 if "%" in re.sub(r'"[^"]*"|\\.', "", before + after) else 1)
    if digits:
        with localcontext(rounding=ROUND_HALF_UP):
            number = format(abs(value), f"{',' * (',' in digits)}.{len(decimals)}f")
        whole, point, fraction = number.partition(".")
        number = "-" * (value < 0) + whole.zfill(digits.count("0")) + point + fraction
    return re.sub(r'["\\]', "", before + number + after).strip()


class _Formats:
    """The number formats of an .xlsx file that say more than the value does. The parser does not give them."""

    def __init__(self, data: bytes) -> None:
        self.styles: dict[int, re.Match[str]] = {}
        self.paths: dict[str, str] = {}
        with suppress(BadZipFile, KeyError, ElementTree.ParseError):  # another kind of workbook
            self.archive = ZipFile(BytesIO(data))
            styles, book, relations = (
                ElementTree.fromstring(self.archive.read(f"xl/{name}"))
                for name in ("styles.xml", "workbook.xml", "_rels/workbook.xml.rels")
            )
            codes = _BUILT_IN | {f.attrib["numFmtId"]: f.attrib["formatCode"] for f in styles.iterfind("{*}numFmts/*")}
            for index, style in enumerate(styles.iterfind("{*}cellXfs/*")):
                code = _PADDING.sub("", codes.get(style.get("numFmtId", ""), "")[:255].partition(";")[0]).strip()
                if (form := _FORMAT.fullmatch(code)) and (form[1] or form[4] or "00" in (form[2] or "")):
                    self.styles[index] = form
            targets = {relation.get("Id"): relation.attrib["Target"] for relation in relations}
            for sheet in book.iterfind("{*}sheets/*"):
                target = targets["".join(value for key, value in sheet.items() if key.endswith("}id"))]
                self.paths[sheet.attrib["name"]] = "xl/" + target.removeprefix("/xl/")

    def of(self, title: str) -> Iterator[tuple[int, int, re.Match[str]]]:
        """Yield the row, the column and the format of each such cell of a sheet."""
        if self.styles and title in self.paths:
            for cell in _STYLED_CELL.finditer(self.archive.read(self.paths[title])):
                if form := self.styles.get(int(cell[3])):
                    column = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(cell[1])))
                    yield int(cell[2]) - 1, column - 1, form


def _load(workbook: calamine.CalamineWorkbook, index: int) -> tuple[calamine.CalamineSheet, list[Any], list[Any]]:
    """Return a sheet, its merged ranges and its links. The parser has no links for .xls, and neither for .ods."""
    with suppress(calamine.HyperlinksNotSupported, calamine.MergedCellsNotSupported):
        sheet = workbook.get_sheet_by_index(index, load_merged_cells=True, load_hyperlinks=True)
        return sheet, sheet.merged_cell_ranges, sheet.hyperlinks
    with suppress(calamine.MergedCellsNotSupported):
        sheet = workbook.get_sheet_by_index(index, load_merged_cells=True)
        return sheet, sheet.merged_cell_ranges, []
    return workbook.get_sheet_by_index(index, load_merged_cells=False), [], []


def _sheet(workbook: calamine.CalamineWorkbook, index: int, formats: _Formats, max_cells: int) -> dict[str, Any]:
    sheet, merged, links = _load(workbook, index)
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > max_cells:
        raise MemoryError
    grid = [[_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    for y, x, form in formats.of(sheet.name):
        with suppress(IndexError, ArithmeticError):  # a blank
            grid[y][x] = _formatted(grid[y][x], form)
    # A cell merged downwards stands in each of its rows that has anything else in it.
    for (top, left), (bottom, _) in merged:
        for row in grid[top + 1 : bottom + 1]:
            if left < len(row) and any(row):
                row[left] = grid[top][left]
    return {
        "title": sheet.name,
        "hidden": workbook.sheets_metadata[index].visible != calamine.SheetVisibleEnum.Visible,
        "rows": [(number, row) for number, row in enumerate(grid, 1) if any(map(str.strip, row))],
        "links": [(link.range[0][0] + 1, link.range[0][1], link.target) for link in links if link.target],
    }


def main(max_cells: int, max_bytes: int) -> None:
    """Print the sheets, or one word for what is wrong."""
    if sys.platform == "linux":  # the only system that enforces it
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        data = sys.stdin.buffer.read()
        workbook, formats = calamine.CalamineWorkbook.from_filelike(BytesIO(data)), _Formats(data)
        sheets = [
            index
            for index, about in enumerate(workbook.sheets_metadata)
            if about.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        tables = [_sheet(workbook, index, formats, max_cells) for index in sheets]
        output = json.dumps(tables, ensure_ascii=False).encode()
    except calamine.PasswordError:
        output = b'"password"'
    except BaseException as error:  # a panic in the parser is no Exception
        output = b'"large"' if isinstance(error, MemoryError) or "Cell limit" in str(error) else b'"damaged"'
    sys.stdout.buffer.write(output if len(output) <= max_bytes else b'"large"')


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
