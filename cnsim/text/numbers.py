"""Numbers as people write them (3.8, 1万, 一百二十, 二零二四), in canonical digits."""

import re
from decimal import Decimal

_DIGITS = {**dict(zip("零一二三四五六七八九", "0123456789", strict=True)), "〇": "0", "两": "2"}
_TO_DIGITS = str.maketrans(_DIGITS)
_MAGNITUDES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
_PART = re.compile(r"([0-9.]*)([十百千万亿]|$)")
_WELL_FORMED = re.compile(
    r"(?:(?:0?[1-9](?:\.[0-9]+)?[百千]|0?[1-9]?十|0?[1-9](?:\.[0-9]+)?(?=[万亿]))[万亿]{0,2})+0?[1-9]?"
)

_SMALL = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
# "One" is left out, as it is a pronoun more often than not.
ENGLISH_NUMBERS = {word: str(n) for n, word in enumerate(f"{_SMALL} eighteen nineteen".split(), 2)} | {
    word: str(10 * n) for n, word in enumerate(_TENS.split(), 2)
}

_MAGNITUDE = "(?:千(?![克米瓦卡焦帕兆])|百(?![度分货])|万(?![一能])|亿)"
# Lengths are bounded, so that a page of numerals takes linear time.
ARABIC = (
    rf"[0-9]{{1,9}}(?:\.[0-9]{{1,9}})?{_MAGNITUDE}{{1,2}}(?:[0-9]千)?"
    r"|[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]+)?|[0-9]+(?:\.[0-9]+)*"
)
CHINESE = (
    rf"[零〇一二两三四五六七八九十](?:[零〇一二两三四五六七八九十]|{_MAGNITUDE}){{0,23}}"
    rf"(?:点[零一二三四五六七八九]{{1,4}}(?![十刻起般直定]){_MAGNITUDE}?)?|半"
)

# What follows a numeral that counts something, as opposed to one inside a word (一起, 三星, 四川).
UNIT = re.compile(
    "[个年月日天周号岁次人位名张件台部只条份笔期级等类楼层元块角毛折倍斤克吨米升寸度秒点片粒颗瓶盒包箱袋杯套双间辆本页"
    "章节款项集季届代版线针胎孩晚夜站趟档成码室居座星封支轮批户家门科餐顿遍单兆核环价]"
    "|小时|钟头|分钟|分|礼拜|工作日|公[斤里分]|千[克米瓦]|厘米|毫[米升克]|平[方米]|美[元金]|欧元|英[镑寸]|港[币元]|积分|路"
)
# A numeral and a unit that are mostly meant otherwise: 十分 is "very", 一块 is "together".
IDIOM = re.compile(
    "十分(?![钟之])|一部分|一天天|一点(?![钟半])|一块(?!钱)|一[度路线片家座等门单](?![座奖舱])|三星(?![期级])|半[点夜路线]|零[件点度部]"
)


def read_arabic(numeral: str) -> str:
    """Return a numeral that matches `ARABIC` in plain digits. Codes (00420) and versions (3.10) keep their zeros."""
    if not numeral.isascii():
        return _add_up(numeral)
    whole, _, fraction = (plain := numeral.replace(",", "")).partition(".")
    return plain if fraction.strip("0") else whole


def read_chinese(numeral: str, unit: str = "") -> str | None:
    """Return a numeral that matches `CHINESE` in plain digits, or None if it spells no one number (五一, 两三)."""
    if numeral == "半":
        return "0.5"
    digits = numeral.translate(_TO_DIGITS).replace("点", ".")
    if digits.isdecimal():
        return digits if len(digits) != 2 or unit == "折" else None
    whole, point, fraction = digits.partition(".")
    if fraction.isdecimal() and (whole.isdecimal() or _WELL_FORMED.fullmatch(whole)):
        return _add_up(whole) + point + fraction
    return _add_up(digits) if _WELL_FORMED.fullmatch(digits) else None


def _add_up(numeral: str) -> str:
    total = section = Decimal(0)
    last = 10
    for digits, name in _PART.findall(numeral):
        if not name:  # 一万五 leaves out the next magnitude down, and 一万零五 says that there is none
            section += Decimal(digits or 0) * (1 if digits.startswith("0") else last // 10)
        elif (last := _MAGNITUDES[name]) < 10**4:
            section += Decimal(digits or 1) * last
        else:
            section += Decimal(digits or 0)
            total, section = (total + section) * last if total < last else total + section * last, Decimal(0)
    return f"{(total + section).normalize():f}"
