"""Writing a FAQ so that importing it gives every field back."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from datetime import date
from io import BytesIO
from itertools import zip_longest
from typing import Literal

from qa_bot.faq.entry import Entry
from qa_bot.faq.headers import CONTINUED, FIELDS
from qa_bot.faq.reading import ORIGIN_PREFIX, FaqError

Value = str | int | float | bool | date | None

_CELL_UNITS = 32_767  # Excel counts UTF-16 units
_MAX_ROWS, _MAX_COLUMNS = 1_048_576, 16_384


def write_faq(entries: Iterable[Entry], format: Literal["xlsx", "jsonl"], origin: str) -> bytes:
    """Return the file. Each entry carries `origin`, so that its id counts only for the bot that wrote it."""
    mark = ORIGIN_PREFIX + origin
    if format == "jsonl":
        defaults = {field.name: field.default for field in fields(Entry)} | {"enabled": None}
        records = (
            {name: value for name, default in defaults.items() if (value := getattr(entry, name)) != default}
            for entry in entries
        )
        encoder = json.JSONEncoder(ensure_ascii=False, default=str)
        return "".join(encoder.encode(record | {"origin": mark}) + "\n" for record in records).encode()
    names = "id category question similar answer counter_examples related enabled valid_from valid_until origin"
    header = [FIELDS[name] for name in names.split()]
    rows = [_row(entry, mark) for entry in entries]
    header += [f"{FIELDS['other_answers']}{n + 1}" for n in range(max(map(len, rows), default=0) - len(header))]
    return write_sheets({"问答": [header, *rows]})


def _row(entry: Entry, mark: str) -> list[Value]:
    return [
        entry.id,
        entry.category,
        entry.question,
        "\n".join(entry.similar),
        entry.answer,
        "\n".join(entry.counter_examples),
        "\n".join(entry.related),
        "是" if entry.enabled else "否",
        entry.valid_from and entry.valid_from.isoformat(),
        entry.valid_until and entry.valid_until.isoformat(),
        mark,
        *entry.other_answers,
    ]


def write_sheets(sheets: Mapping[str, Iterable[Sequence[Value]]]) -> bytes:
    """Return a workbook with each sheet's first row as its header.

    Text stays text, even if it starts with "=". What does not fit in a cell goes on in a column added on its right.
    """
    import xlsxwriter

    output = BytesIO()
    options = {
        "strings_to_formulas": False,
        "strings_to_urls": False,
        "nan_inf_to_errors": True,
        "remove_timezone": True,
    }
    with xlsxwriter.Workbook(output, options | {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as workbook:
        heading = workbook.add_format({"bold": True, "bg_color": "#EEF2F7"})
        wrapped = workbook.add_format({"text_wrap": True, "valign": "top"})
        for title, rows in sheets.items():
            sheet = workbook.add_worksheet(title)
            sheet.freeze_panes(1, 0)
            columns = [part for column in zip_longest(*rows) for part in _fitted(column)]
            if len(columns) > _MAX_COLUMNS or any(len(column) > _MAX_ROWS for column in columns):
                raise FaqError("内容超过了 Excel 的行数或列数上限。请改为导出 JSON Lines。")
            for x, column in enumerate(columns):
                longest = max(len(str(value or "")) for value in column[:200])
                sheet.set_column(x, x, min(2 * longest + 2, 60), wrapped)
                for y, value in enumerate(column):
                    if value and isinstance(value, str):  # `write` would make an array formula of "{=1}"
                        sheet.write_string(y, x, value, None if y else heading)
                    else:
                        sheet.write(y, x, value)
    return output.getvalue()


def _fitted(column: Sequence[Value]) -> Iterator[Sequence[Value]]:
    """Yield a column, and then as many more as its longest text needs."""
    header = f"{column[0]}{CONTINUED}"
    while any(isinstance(value, str) and len(value) > _CELL_UNITS // 2 for value in column):
        cuts = [_cut(value) if isinstance(value, str) else (value, "") for value in column]
        if not any(rest for _, rest in cuts):
            break
        yield [start for start, _ in cuts]
        column = [header, *(rest for _, rest in cuts[1:])]
    yield column


def _cut(text: str) -> tuple[str, str]:
    start = text[:_CELL_UNITS].encode("utf-16-le")[: 2 * _CELL_UNITS].decode("utf-16-le", "ignore")
    return start, text[len(start) :]
