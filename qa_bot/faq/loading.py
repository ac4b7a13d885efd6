"""From a path or an upload to bytes, and from bytes to text."""

from pathlib import Path

from cnsim.text.encoding import encoding_of
from qa_bot.faq.limits import MAX_BYTES, MAX_LINES
from qa_bot.faq.reading import FaqError

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how new and old Office files start
SUPPORTED = "可以导入 Excel、CSV、Word（.docx）、JSON、YAML、Markdown、网页和文本文件"
_FOREIGN = {b"%PDF": "PDF", b"{\\rtf": "RTF", b"\x89PNG": "图片", b"\xff\xd8\xff": "图片", b"GIF8": "图片"}
_FOREIGN |= dict.fromkeys([b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b"], "压缩包")


def load(source: Path | bytes) -> bytes:
    """Return the bytes of a file that is not too large, nor of a kind that cannot be read."""
    if isinstance(source, Path):
        try:
            with source.open("rb") as file:
                source = file.read(MAX_BYTES + 1)
        except FileNotFoundError:
            raise FaqError(f"找不到文件 {source!s}。请检查路径。") from None
        except OSError as error:
            raise FaqError(f"无法读取 {source!s}：{error.strerror}。请检查路径和权限。") from error
    if len(source) > MAX_BYTES:
        raise FaqError.too_large(f"文件超过了 {MAX_BYTES >> 20} MB 的上限")
    if kind := next((kind for start, kind in _FOREIGN.items() if source.startswith(start)), None):
        raise FaqError(f"无法导入这种文件（{kind}）。{SUPPORTED}。")
    return source


def decode(data: bytes) -> str:
    """Return the text, with plain line feeds."""
    try:
        text = data.decode(encoding_of(data)).lstrip("\ufeff").rstrip("\x1a\0")
    except UnicodeError as error:
        raise FaqError(
            "认不出文件的文字编码，或者它不是文本文件。请另存为 UTF-8 编码的 CSV 或 .xlsx 后重新导入。"
        ) from error
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise FaqError("文件是空的。请选择含有问题和答案的文件。")
    if text.count("\n") > MAX_LINES:
        raise FaqError.too_large(f"文件超过了 {MAX_LINES:,} 行的上限")
    if sum(map(text.count, "<[{")) > MAX_LINES:
        raise FaqError.too_large(f"文件里的标签和括号超过了 {MAX_LINES:,} 个的上限")
    return text
