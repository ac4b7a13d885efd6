"""Opposites that the dictionaries imply. A false one would block a right answer, so each rule is a narrow one."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from cnsim.lexicon.formats import CilinLine

HowNet = dict[str, list[str]]

NEGATIVE_PREFIXES = "不非无未"
OPPOSITE_CHARACTERS = (
    "有无 已未 上下 大小 高低 长短 内外 前后 左右 男女 公私 新旧 增减 加减 升降 进出 入出 开关 开闭 正负 正反 优劣 "
    "强弱 快慢 冷热 早晚 好坏 胜败 胜负 真假 涨跌 轻重 深浅 软硬 单双 善恶 阴阳 远近 首末 顺逆 得失 明暗"
)


def implied_antonyms(hownet: HowNet, cilin: list[CilinLine]) -> list[str]:
    """Return lines as in antonyms.txt."""
    kinds, synonyms = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for word, definitions in hownet.items():
        kinds[word] |= set(map(_kind, definitions))
    for code, words in cilin:
        for word in words:
            kinds[word].add(code[:4])
            if code.endswith("="):
                synonyms[word].add(code)

    pairs = [(a, b) for a, b in _affixed(list(kinds)) if kinds[a] & kinds[b] and not synonyms[a] & synonyms[b]]
    return [f"{a} | {b}" for a, b in [*pairs, *_negated(hownet)] if " " not in a + b]


def _kind(definition: str) -> str:
    """Return a sense's first sememe; for the value of an attribute, the attribute too."""
    return ",".join(definition.split(",")[: 2 if definition.startswith(("aValue", "qValue")) else 1])


def _affixed(words: list[str]) -> Iterator[tuple[str, str]]:
    """Yield words with what they would be without a negative prefix (非正式), or with a character reversed (内衣)."""
    opposites = defaultdict[str, str](str)
    for character, opposite in re.findall(r"(\S)(\S)", OPPOSITE_CHARACTERS):
        opposites[character] += opposite
    for word in words:
        if len(word) > 2 and word[0] in NEGATIVE_PREFIXES:
            yield word, word[1:]
        for at, character in enumerate(word if len(word) > 1 else ""):
            for opposite in opposites.get(character, ""):
                yield word, word[:at] + opposite + word[at + 1 :]


def _negated(hownet: HowNet) -> Iterator[tuple[str, str]]:
    """Yield words that share a character and whose only senses differ in HowNet's ^, "not" (不缩水, 已缩水)."""
    words = defaultdict[str, list[str]](list)
    for word, (definition, *others) in hownet.items():
        if not others and len(word) > 1:
            words[definition].append(word)
    for definition, negative in words.items():
        if ",^" in definition:
            pairs = product(negative, words.get(definition.replace(",^", ","), []))
            yield from ((a, b) for a, b in pairs if set(a) & set(b))
