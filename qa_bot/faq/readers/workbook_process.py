"""A script: a workbook on standard input, its sheets' text as JSON on standard output, in limited memory."""

import json
import sys
from contextlib import suppress
from datetime import datetime, time
from io import BytesIO
from typing import Any

import python_calamine as calamine

_MEMORY = 1536 * 2**20


def _text(value: object) -> str:
    """Return a cell as the owner sees it: 400, not 400.0."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e21 else f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime | time) and not value.second:
        return str(value)[:-3]
    return str(value)


def _load(workbook: calamine.CalamineWorkbook, index: int) -> tuple[calamine.CalamineSheet, list[Any], list[Any]]:
    """Return a sheet, its merged ranges and its links. The parser has no links for .xls, and neither for .ods."""
    with suppress(calamine.HyperlinksNotSupported, calamine.MergedCellsNotSupported):
        sheet = workbook.get_sheet_by_index(index, load_merged_cells=True, load_hyperlinks=True)
        return sheet, sheet.merged_cell_ranges, sheet.hyperlinks
    with suppress(calamine.MergedCellsNotSupported):
        sheet = workbook.get_sheet_by_index(index, load_merged_cells=True)
        return sheet, sheet.merged_cell_ranges, []
    return workbook.get_sheet_by_index(index, load_merged_cells=False), [], []


def _sheet(workbook: calamine.CalamineWorkbook, index: int, max_cells: int) -> dict[str, Any]:
    sheet, merged, links = _load(workbook, index)
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > max_cells:
        raise MemoryError
    grid = [[_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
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
        workbook = calamine.CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
        sheets = [
            index
            for index, about in enumerate(workbook.sheets_metadata)
            if about.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        output = json.dumps([_sheet(workbook, index, max_cells) for index in sheets], ensure_ascii=False).encode()
    except calamine.PasswordError:
        output = b'"password"'
    except BaseException as error:  # a panic in the parser is no Exception
        output = b'"large"' if isinstance(error, MemoryError) or "Cell limit" in str(error) else b'"damaged"'
    sys.stdout.buffer.write(output if len(output) <= max_bytes else b'"large"')


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
