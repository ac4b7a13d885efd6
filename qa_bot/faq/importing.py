"""Reading a FAQ file: its content, not its name, says which reader it goes to."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path

from qa_bot.faq.cells import text_of
from qa_bot.faq.collecting import collect
from qa_bot.faq.headers import FIELDS
from qa_bot.faq.limits import MAX_DOCUMENT_BYTES, MAX_ROWS, MAX_WORKBOOK_BYTES
from qa_bot.faq.loading import SUPPORTED, decode, load
from qa_bot.faq.readers.nested import TOO_DEEP
from qa_bot.faq.readers.text import read_text
from qa_bot.faq.reading import FaqError, Findings, Reading

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_faq(source: Path | bytes, name: str = "", columns: Mapping[str, str] | None = None) -> Reading:
    """Return the entries of a file, with an account of what was left out. Raises FaqError.

    `columns` overrides what columns are taken for: from a `Column.key` of an earlier reading to a key of FIELDS.
    """
    findings = Findings(dict(columns or {}))
    if unknown := set(findings.choices.values()) - FIELDS.keys():
        raise FaqError(f"列的用途不能是“{min(unknown)}”。可选：{'、'.join(FIELDS)}。")
    data = load(source)
    try:
        if data.startswith((_ZIP, _OLE)):
            _read_office(data, findings)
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
    from qa_bot.faq.readers.workbooks import read_workbook

    data = load(source)
    if data.startswith((_ZIP, _OLE)):
        _unpacked_names(data)
        tables = read_workbook(data, Findings())
    else:
        text = decode(data)
        tables = [read_delimited(text, delimiter_by_shape(text[:100_000], named=True) or "\t")]
    if sum(len(table.rows) for table in tables) > MAX_ROWS:
        raise FaqError.too_many_rows()
    return [(place, [text_of(cell).strip() for cell in cells]) for table in tables for place, cells in table.rows]


def _unpacked_names(data: bytes) -> list[str]:
    """Return the names in an Office file's archive, having checked that it is no bomb."""
    import zipfile

    if data.startswith(_OLE):
        return []
    try:
        members = zipfile.ZipFile(BytesIO(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise FaqError("文件已损坏或不完整。请重新保存或下载后再导入。") from error
    names = [member.filename for member in members]
    limit = MAX_DOCUMENT_BYTES if _is_word(names) else MAX_WORKBOOK_BYTES
    if sum(member.file_size for member in members) > limit:
        raise FaqError.too_large(f"文件解压后超过了 {limit >> 20} MB 的上限")
    return names


def _is_word(names: list[str]) -> bool:
    return any(name.startswith("word/") for name in names)


def _read_office(data: bytes, findings: Findings) -> None:
    from qa_bot.faq.readers.documents import read_document, read_sheets
    from qa_bot.faq.readers.workbooks import read_workbook

    names = _unpacked_names(data)
    if _is_word(names):
        from qa_bot.faq.readers.word import read_word

        read_document(read_word(data, findings), findings)
    elif names and not any(name.lower().startswith("xl") or name == "content.xml" for name in names):
        raise FaqError(f"无法导入这种文件；如果是压缩包，请先解压。{SUPPORTED}。")
    elif not names and "WordDocument".encode("utf-16-le") in data and "Workbook".encode("utf-16-le") not in data:
        raise FaqError("无法导入旧版 Word 文档（.doc）。请用 Word 或 WPS 另存为 .docx 后重新导入。")
    else:
        read_sheets(read_workbook(data, findings), findings)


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
