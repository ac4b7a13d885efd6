"""What one cell means: a list, a switch, a date, a question."""

import re
from datetime import date, timedelta

Cell = str | list[str]  # a record's value may be a list already

CHINESE = re.compile("[\u3400-\u9fff]")

_ASKS = re.compile(
    r"[?？][\s*”\"）)]*$|[吗嗎呢么麼][\s。]*$|怎[么麼样樣]|如何|什[么麼]|为何|為何|哪|啥|咋|多[少久长長大]"
    r"|[几幾][点點天个個次岁号]|是否|能否|可否|(.)不\1|有[没沒]有"
    r"|^(?i:how|what|why|when|where|who|which|can|do|does|is|are)\s"
)
_YES = "是 对 真 有 启用 啟用 已启用 开启 開啟 开 有效 生效 正常 上线 已上线 发布 已发布 √ ✓ ✔ 1"
_NO = "否 假 无 停用 已停用 禁用 已禁用 未启用 不启用 关闭 關閉 关 无效 無效 失效 下线 已下线 未发布 草稿 × ✗ 0"
_SWITCHES = dict.fromkeys(f"{_YES} y yes true on enabled active all".split(), True)
_SWITCHES |= dict.fromkeys(f"{_NO} x n no false off disabled inactive random".split(), False)
_NO_DATE = re.compile(
    r"|0|[-—/]+|无|不限|(永久|长期|長期)(有效)?|立即(生效)?|n/?a|null|none|never|forever", re.IGNORECASE
)
_TIME = r"(?:[T\s]*[上下]?午?\s*\d\d?[:：][\d:：.]+\s*(?:[AP]M|Z|[+-][\d:]+)?)?"
_YEAR_FIRST = re.compile(
    rf"(\d{{4}})\s*[-/.年－／]\s*(\d\d?)\s*[-/.月－／]\s*(\d\d?)\s*[日号]?{_TIME}|(\d{{4}})(\d\d)(\d\d)"
)
_YEAR_LAST = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.](\d{{4}}){_TIME}")
_UNTIL = re.compile(r"至|到|~|～|—+| - |(?<=[\d日])-(?=\d{4}[/.年])")
_SEPARATORS = {"##": "##", "逗号": "[,，]", "顿号": "、", "分号": "[;；]", "斜杠": "/"}


def asks(text: str) -> bool:
    """Whether a text is worded as a question."""
    return len(text) <= 200 and _ASKS.search(text) is not None


def ends_asking(text: str) -> bool:
    """Whether a text ends in a question mark."""
    return text.rstrip("* ").endswith(("?", "？"))


def text_of(cell: Cell) -> str:
    """Return a cell as one text."""
    return cell if isinstance(cell, str) else "\n".join(cell)


def split_list(cell: Cell, header: str = "") -> list[str]:
    """Return the values of a cell that holds several. Its header may name the separator."""
    if not isinstance(cell, str):
        return cell
    if named := [separator for name, separator in _SEPARATORS.items() if name in header]:
        return re.split("|".join([*named, "\n"]), cell)
    for separator in ("##", "\n", "[|｜]", "[;；]"):
        if len(parts := re.split(separator, cell)) > 1:
            return parts
    # These marks stand inside questions too, so they separate only whole questions.
    for separator in (r"(?<=[?？])[\s、,，/]*(?=\w)", "[、/]", "[,，]"):
        if len(parts := re.split(separator, cell)) > 1 and all(map(asks, parts)):
            return parts
    return [cell]


def split_question(cell: Cell) -> list[str]:
    """Return the wordings in a question's cell, where a line break may also be mere wrapping."""
    if not isinstance(cell, str):
        return cell
    if "\n" in cell and sum(map(asks, lines := cell.split("\n"))) > 1:
        return lines
    return (
        re.split(r"##|(?<=[^\x00-\x7f])\s?[|｜]|[|｜]\s?(?=[^\x00-\x7f])", cell)
        if re.search("[#|｜]", cell)
        else [cell]
    )


def read_switch(text: str) -> bool | None:
    """Return yes or no, or None for a blank. Raises ValueError, with the reason."""
    word = text.strip().lower()
    if word and word not in _SWITCHES:
        raise ValueError("应填“是”或“否”")
    return _SWITCHES.get(word)


def read_date(text: str) -> date | None:
    """Return the day, or None for a blank or "for ever". Raises ValueError, with the reason."""
    text = text.strip()
    if _NO_DATE.fullmatch(text):
        return None
    if re.fullmatch(r"[3-6]\d{4}(\.\d+)?", text):  # a spreadsheet's date that has lost its format
        return date(1899, 12, 30) + timedelta(int(float(text)))
    if re.fullmatch(r"[1-4]\d{9}(\d{3})?", text):  # Unix time, as Chinese cloud products write it: the day in UTC+8
        return date(1970, 1, 1) + timedelta(seconds=int(text[:10]), hours=8)
    year = month = day = 0
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, day = map(int, filter(None, match.groups()))
    elif match := _YEAR_LAST.fullmatch(text):
        (month, day), year = sorted(map(int, match.group(1, 2))), int(match[3])
        if month < day <= 12:
            raise ValueError("分不清哪个是月、哪个是日，请写成 2024-01-05 的样子")
    try:
        return date(year, month, day)
    except ValueError:
        raise ValueError("不是有效的日期，请写成 2024-01-05 的样子") from None


def read_period(text: str) -> tuple[date | None, date | None]:
    """Return the first and last day of "2024-01-01 至 2024-12-31"; a lone date is the last."""
    *first, last = _UNTIL.split(text, maxsplit=1)
    return read_date("".join(first)), read_date(last)
