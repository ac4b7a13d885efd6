"""An export, imported again, is the same FAQ."""

from datetime import date
from io import BytesIO

import openpyxl
import pytest

from qa_bot.faq import Entry, plan_import, read_faq, write_faq, write_sheets

ENTRIES = (
    Entry(
        "3",
        "怎么退款|退钱",
        '先登录,\n再点"退款"',
        ("退钱；急", "a##b", "无"),
        ("怎么退货",),
        ("乙\n丙", "丁"),
        "售后/退款",
        ("12", "5"),
        False,
        date(1899, 1, 5),
        date(9999, 12, 31),
    ),
    Entry("5", "=1+1", "=HYPERLINK(1)", ("{=1}",), category="007"),
    Entry("6", "问：问题", " <b>原样</b> &amp; _x000D_ \x01\x1b\t\r\n\u2028 \\n "),
    Entry("7", "问题", "答案"),
    Entry("8", "问题", "<r>答案</r>"),
    Entry("12", "很长", "长😀" * 30_000, tuple(f"问法 {n}" for n in range(6000)), other_answers=("又" * 40_000,)),
)


@pytest.mark.parametrize("format", ["xlsx", "jsonl"])
def test_every_field_comes_back(format):
    reading = read_faq(write_faq(ENTRIES, format, "mine"))

    assert reading.entries == ENTRIES
    assert not reading.skipped
    assert plan_import(ENTRIES, reading, origin="mine", replace=True).unchanged == len(ENTRIES)


def test_an_export_has_only_text_and_none_too_long_for_excel():
    sheet = openpyxl.load_workbook(BytesIO(write_faq(ENTRIES, "xlsx", "mine"))).active
    cells = [cell for row in sheet.rows for cell in row if cell.value is not None]

    assert {cell.data_type for cell in cells} == {"s"}
    assert max(len(cell.value.encode("utf-16-le")) // 2 for cell in cells) <= 32_767


def test_other_sheets_keep_numbers_and_dates_as_such():
    data = write_sheets({"统计": [["问题", "次数", "日期", "备注"], ["=1", 3, date(2024, 1, 5), None]], "空": []})

    text, number, day, blank = openpyxl.load_workbook(BytesIO(data))["统计"][2]

    assert (text.data_type, number.value, day.value.date(), blank.value) == ("s", 3, date(2024, 1, 5), None)
