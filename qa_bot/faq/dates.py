"""Validity dates, as owners and other products write them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

_NO_DATE = re.compile(r"(?i)|0|[-—/]+|无|不限|(永久|长期|長期)(有效)?|立即(生效)?|n/?a|null|none|never|forever")
_TIME = r"(?:[T ]?[上下]?午? ?\d\d?[:：][\d:：.]+ ?(?:[AP]M|Z|[+-][\d:]+)?)?"
_YEAR_FIRST = re.compile(
    rf"(\d{{4}}) ?[-/.年－／] ?(\d\d?) ?[-/.月－／] ?(\d\d?) ?[日号]?{_TIME}|(\d{{4}})(\d\d)(\d\d)"
)
_YEAR_LAST = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.](\d{{4}}){_TIME}")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAMED_MONTH = re.compile(rf"(?i)(\d\d?)?[- ]?({'|'.join(_MONTHS)})[a-z]*\.?[- ](?(1)|(\d\d?),? )(\d{{4}}){_TIME}")
_UNTIL = re.compile(r"至|到|~|～|—+| - |(?<=[\d日])-(?=\d{4}[/.年])")


def day_comes_first(column: Iterable[str]) -> bool | None:
    """Whether 03/04/2024 is in April, judged by the column's other dates; None if they do not settle it."""
    pairs = [(int(match[1]), int(match[2])) for text in column if (match := _YEAR_LAST.fullmatch(text.strip()))]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def read_date(text: str, day_first: bool | None = None) -> date | None:
    """Return the day, or None for a blank or "for ever". Raises ValueError, with the reason."""
    text = " ".join(text.split())
    if _NO_DATE.fullmatch(text):
        return None
    if re.fullmatch(r"[3-6]\d{4}(\.\d+)?", text):  # a spreadsheet's date that has lost its format
        return date(1899, 12, 30) + timedelta(int(text[:5]))
    if re.fullmatch(r"[1-4]\d{9}(\d{3})?", text):  # Unix time, as Chinese cloud products write it: the day in UTC+8
        return date(1970, 1, 1) + timedelta(seconds=int(text[:10]), hours=8)
    year = month = day = 0
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, day = map(int, filter(None, match.groups()))
    elif match := _NAMED_MONTH.fullmatch(text):
        year, month, day = int(match[4]), _MONTHS.index(match[2].lower()) + 1, int(match[1] or match[3])
    elif match := _YEAR_LAST.fullmatch(text):
        month, day, year = map(int, match.groups())
        if day_first is None and month != day and max(month, day) <= 12:
            raise ValueError("分不清哪个是月、哪个是日，请写成 2024-01-05 的样子")
        if month > 12 or (day_first and day <= 12):
            month, day = day, month
    try:
        return date(year, month, day)
    except ValueError:
        raise ValueError("不是有效的日期，请写成 2024-01-05 的样子") from None


def read_period(text: str, day_first: bool | None = None) -> tuple[date | None, date | None]:
    """Return the first and last day of "2024-01-01 至 2024-12-31"; a lone date is the last."""
    *first, last = _UNTIL.split(text, maxsplit=1)
    return read_date("".join(first), day_first), read_date(last, day_first)
