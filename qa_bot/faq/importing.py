"""Reading a FAQ file: its content, not its name, says which reader it goes to."""

from collections.abc import Mapping
from pathlib import Path

from qa_bot.faq.cells import text_of
from qa_bot.faq.collecting import collect
from qa_bot.faq.headers import FIELDS
from qa_bot.faq.limits import MAX_ROWS
from qa_bot.faq.loading import OLE, ZIP, decode, load
from qa_bot.faq.readers.nested import TOO_DEEP
from qa_bot.faq.readers.text import read_text
from qa_bot.faq.reading import FaqError, Findings, Reading


def read_faq(source: Path | bytes, name: str = "", columns: Mapping[str, str] | None = None) -> Reading:
    """Return the entries of a file, with an account of what was left out. Raises FaqError.

    `columns` overrides what columns are taken for: from a `Column.key` of an earlier reading to a key of FIELDS.
    """
    findings = Findings(dict(columns or {}))
    if unknown := set(findings.choices.values()) - FIELDS.keys():
        raise FaqError(f"列的用途不能是“{min(unknown)}”。可选：{'、'.join(FIELDS)}。")
    data = load(source)
    try:
        if data.startswith((ZIP, OLE)):
            from qa_bot.faq.readers.office import read_office

            read_office(data, findings)
        else:
            read_text(decode(data), name or (source.name if isinstance(source, Path) else ""), findings)
        reading = collect(findings)
    except RecursionError:
        raise FaqError(TOO_DEEP) from None
    if not reading.entries:
        raise FaqError(_why_empty(findings), reading.columns)
    return reading


def read_rows(source: Path | bytes) -> list[tuple[str, list[str]]]:
    """Return the place and the cells of each filled row of a workbook or a delimited text. Raises FaqError."""
    from qa_bot.faq.readers.delimited import delimiter_by_shape, read_delimited
    from qa_bot.faq.readers.office import checked_names
    from qa_bot.faq.readers.workbooks import read_workbook

    data = load(source)
    if data.startswith((ZIP, OLE)):
        checked_names(data)
        tables = read_workbook(data, Findings())
    else:
        text = decode(data)
        tables = [read_delimited(text, delimiter_by_shape(text[:100_000], named=True) or "\t")]
    if sum(len(table.rows) for table in tables) > MAX_ROWS:
        raise FaqError.too_many_rows()
    return [(place, [text_of(cell).strip() for cell in cells]) for table in tables for place, cells in table.rows]


def _why_empty(findings: Findings) -> str:
    fields = {column.field for column in findings.columns.values()}
    if findings.drafts or fields >= {"question", "answer"}:
        if not findings.skipped:
            return "文件里只有表头，没有问答。请填写问题和答案后重新导入。"
        last = findings.skipped[-1]
        return f"没有找到问答可以导入。例如{last.place}（{last.text}）：{last.reason}。请修改后重新导入。"
    if findings.columns:
        keys = "、".join(list(findings.columns)[:8])
        return f"认不出哪一列是问题、哪一列是答案（现有：{keys}）。请指定这两列，或把表头改成“问题”和“答案”。"
    return "文件里没有找到问答。请用“问题”“答案”两列的表格，或在每个问题前写“问：”、答案前写“答：”。"
