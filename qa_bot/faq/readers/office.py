"""Telling the kinds of Office file apart: a workbook, a Word document, or neither."""

import zipfile
from io import BytesIO

from qa_bot.faq.limits import MAX_DOCUMENT_BYTES, MAX_WORKBOOK_BYTES
from qa_bot.faq.loading import OLE, SUPPORTED
from qa_bot.faq.readers.documents import read_document, read_sheets
from qa_bot.faq.readers.workbooks import read_workbook
from qa_bot.faq.reading import FaqError, Findings


def read_office(data: bytes, findings: Findings) -> None:
    """Add the entries of a workbook or a Word document."""
    names = checked_names(data)
    if _is_word(names):
        from qa_bot.faq.readers.word import read_word

        read_document(read_word(data, findings), findings)
    elif names and not any(name.lower().startswith("xl") or name == "content.xml" for name in names):
        raise FaqError(f"无法导入这种文件；如果是压缩包，请先解压。{SUPPORTED}。")
    elif not names and "WordDocument".encode("utf-16-le") in data and "Workbook".encode("utf-16-le") not in data:
        raise FaqError("无法导入旧版 Word 文档（.doc）。请用 Word 或 WPS 另存为 .docx 后重新导入。")
    else:
        read_sheets(read_workbook(data, findings), findings)


def checked_names(data: bytes) -> list[str]:
    """Return the names in an Office file's archive, having checked that it is no bomb."""
    if data.startswith(OLE):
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
