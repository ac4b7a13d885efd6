"""The sentences give different numbers for one thing."""

import re
from collections.abc import Iterator
from math import isclose
from typing import NamedTuple

from cnsim.sentences.conflicts.alignment import Conflict, Side, otherwise_alike
from cnsim.sentences.conflicts.wording import Wording, word_set
from cnsim.text.caching import by_word
from cnsim.text.numbers import IDIOM, UNIT, read_chinese

_DAY = 24 * 60 * 60
_MEASURES: dict[str, dict[str, float]] = {
    "time": {
        "秒 秒钟 second": 1,
        "分钟 min minute": 60,
        "小时 钟头 个小时 个钟头 hour": 3600,
        "天 日 工作日 个工作日 day": _DAY,
        "周 星期 礼拜 个星期 个礼拜 week": 7 * _DAY,
        "个月 month": 30 * _DAY,
        "季度 个季度": 90 * _DAY,
        "年 year": 360 * _DAY,
    },
    "people": {"个 人 位 名": 1},
    "age": {"岁 周岁": 1},
    "weight": {"毫克 mg": 0.001, "克 gram": 1, "斤": 500, "公斤 千克 kg kilo kilogram": 1000, "吨": 10**6},
    "length": {"毫米 mm": 0.001, "厘米 公分 cm": 0.01, "米 meter metre": 1, "公里 千米 km": 1000},
    "volume": {"毫升 ml": 1, "升 liter litre": 1000},
    "data": {"兆 mb m": 1, "g gb 个g": 1024, "tb": 1024**2},
    "": {"成": 10, "毛 角": 0.1, "元 块 块钱 元钱 rmb": 1},  # money and percent, which often have no unit
}
_UNITS = {
    unit: (measure, size)
    for measure, sizes in _MEASURES.items()
    for units, size in sizes.items()
    for unit in units.split()
}
_UNIT = re.compile("|".join(f"{unit}(?:s?\\b)" if unit.isascii() else unit for unit in sorted(_UNITS, key=len)[::-1]))
_INSIDE = re.compile(
    r"(.*?)([0-9]+(?:\.[0-9]+)*|[一二两三四五六七八九十]+"
    "|^首(?=[套次胎针期]|$)|^[单双](?=人)|(?<=^周)[日天]|(?<=星期|礼拜)[日天]|^one$)(.*)"
)
_SPELT = {"首": "1", "one": "1", "单": "1", "双": "2", "日": "7", "天": "7"}
_AT_MOST = re.compile("以[下内]|之内|^内|不[满到足超]|未满|低于|少于|小于|最多|under|within|less|below")
_AT_LEAST = re.compile("以上|超[过出]|满|高于|多于|大于|至少|over|above|more|after")
_NO_COUNT = word_set("这1 那1 哪1 每1 同1 另1")  # 这一款 is "this one"
_AFTERNOON = word_set("下午 晚上 傍晚 今晚 晚")


class Quantity(NamedTuple):
    """A number, with its `value` in the base unit of its measure. `bound` is -1 for "at most" and 1 for "at least"."""

    at: int
    digits: str
    value: float
    measure: str
    bound: int
    text: str


def read_quantities(wording: Wording) -> list[Quantity]:
    found: list[Quantity] = []
    for at, word in enumerate(wording.words):
        if (parts := _split(word)) and "".join(wording.before(at, 1)) + word not in _NO_COUNT:
            quantity = _read(wording, at, *parts)
            tenths = len(word) == 1 and wording.before(at, 1) in (["米"], ["块"]) and not quantity.measure
            if (word == "0.5" or tenths) and found and found[-1].at == at - 2 and found[-1].digits.isdecimal():
                quantity = _add_fraction(found.pop(), quantity)
            found.append(quantity)
    return found


def _add_fraction(whole: Quantity, part: Quantity) -> Quantity:
    """Return one quantity for 一年半, 一个半小时 or 一米二."""
    count = float(whole.digits) + (0.5 if part.digits == "0.5" else float(part.digits) / 10)
    size = part.value * 2 if part.measure else whole.value / (float(whole.digits) or 1)
    measure, bound = part.measure or whole.measure, part.bound or whole.bound
    return Quantity(whole.at, f"{count:g}", count * size, measure, bound, whole.text + part.text)


@by_word
def _split(word: str) -> tuple[str, str, str] | None:
    """Return what comes before a word's number, its digits and what comes after: 周六, iphone15, 二等座."""
    if (found := _INSIDE.fullmatch(word)) and not IDIOM.match(word):
        before, numeral, after = found.groups()
        digits = _SPELT.get(numeral) or (numeral if numeral.isascii() else read_chinese(numeral))
        if digits and (numeral != "一" or UNIT.match(after) or not after):  # not 一般, 一下
            return before, digits, after
    return None


def _read(wording: Wording, at: int, before: str, digits: str, after: str) -> Quantity:
    word, ahead = wording.words[at], wording.after(at, 3)
    following = after if before or after else (" " if ahead and ahead[0].isascii() else "").join(ahead)
    value = float(digits) if digits.count(".") < 2 else float("nan")
    unit = _UNIT.match(following) or UNIT.match(following)
    name = unit[0].removesuffix("s") if unit else ""
    measure, size = _UNITS.get(name, (name or after[:1], 1))
    if before and not before.isascii() and not after:
        measure, size, name = "周#" if before in ("星期", "礼拜") else before + "#", 1, ""
    elif (name == "年" and value > 1900) or (name == "日" and "月" in wording.before(at, 1)):
        measure, size = "号" if name == "日" else name, 1
    elif name == "点" and value < 12 and not _AFTERNOON.isdisjoint(wording.before(at, 1)):
        value += 12
    elif name == "折" and value > 10:  # 85折 is 8.5折
        value /= 10
    elif measure == "time" and value * size == 365 * _DAY:
        value = 360
    around = "".join(ahead[1:]) + "|" + "".join(wording.before(at, 2))
    bound = -1 if _AT_MOST.search(around) else 1 if _AT_LEAST.search(around) else 0
    text = word if after else word + (" " if name.isascii() and name else "") + (unit[0] if unit and name else "")
    return Quantity(at, digits, value * size, measure, bound, re.sub("^0.5", "半", text))


def find_numbers(a: Side, b: Side, in_a: list[Quantity], in_b: list[Quantity]) -> Iterator[Conflict]:
    """Yield two numbers of one measure, if neither sentence has the other's."""
    own_a = [x for x in in_a if not any(_agree(x, y) for y in in_b)]
    own_b = [y for y in in_b if not any(_agree(x, y) for x in in_a)]
    for x in own_a:
        for y in own_b:
            comparable = x.measure == y.measure or (not (x.measure and y.measure) and a.has_same_neighbour(x.at, y.at))
            if comparable and otherwise_alike(a, b, x.at, y.at):
                yield Conflict("number", x.text, y.text)


def _agree(x: Quantity, y: Quantity) -> bool:
    if x.measure != y.measure:
        return x.digits == y.digits and not (x.measure and y.measure)
    if x.bound and not y.bound:
        x, y = y, x
    within = not x.bound and (x.value - y.value) * y.bound > 0  # 5岁 is a case of 6岁以下
    return within or x.text == y.text or (isclose(x.value, y.value) and x.measure != "版")  # 3.10版 is not 3.1版
