"""An import's preview in full, as a workbook."""

from collections.abc import Iterable

from qa_bot.faq import Entry, Remark, write_sheets
from qa_bot.service.imports import Preview
from qa_bot.web.admin.differences import differences

Rows = list[tuple[str, ...]]


def details_workbook(preview: Preview) -> bytes:
    """Return a sheet for each of the preview's lists."""
    plan, reading = preview.plan, preview.reading
    return write_sheets(
        {
            "跳过的行": _remarks(reading.skipped),
            "将新增": _entries(plan.added),
            "将修改": _changes(plan.changed),
            "将删除": _entries(plan.removed),
            "请留意": _remarks((*reading.notes, *plan.notes)),
        }
    )


def _remarks(remarks: Iterable[Remark]) -> Rows:
    return [("位置", "原因", "内容"), *((remark.place, remark.reason, remark.text) for remark in remarks)]


def _entries(entries: Iterable[Entry]) -> Rows:
    return [("标准问题", "分类"), *((entry.question, entry.category) for entry in entries)]


def _changes(changed: Iterable[tuple[Entry, Entry]]) -> Rows:
    rows: Rows = [("标准问题", "哪一项", "去掉", "加上")]
    for before, after in changed:
        for label, pieces in differences(before, after):
            went, came = ("\n".join(text for kind, text in pieces if kind == side) for side in ("removed", "added"))
            rows.append((after.question, label, went, came))
    return rows
