"""Cutting normalised text into tagged words."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from cnsim.text import numbers
from cnsim.text.dictionary import dictionary, own_tags

_LETTER = "a-zß-öø-ɏά-ԯ"
_ALPHANUMERIC = re.compile(f"[{_LETTER}0-9]{{2}}")
_LATIN_UNIT = rf"(?:[kmgt]b|[kcm]m|[km]g|ml|mah|min|days?|rmb|usd|eur|gbp|[ap]m)(?![{_LETTER}])"
# What is read before jieba sees the text. The look-ahead lets the search skip ordinary characters quickly.
_SPECIAL = re.compile(
    rf"(?=[\s{_LETTER}0-9零〇一二两三四五六七八九十半百])(?:"
    rf"(?P<latin>(?:[{_LETTER}]|[0-9]{{1,4}}(?!{_LATIN_UNIT}|x[0-9])[a-z])[{_LETTER}0-9]*"
    rf"(?:['’_-][{_LETTER}0-9]+|(?<=[0-9])\.[0-9]+)*(?:\+\+|#)?) ?"
    rf"|(?P<percent>百分之)?(?:(?P<arabic>{numbers.ARABIC})|(?P<chinese>{numbers.CHINESE}))|\s+)"
)
_AND_A_HALF = re.compile(
    "[一二两三四五六七八九十]{1,3}[个年天岁点斤米]半|(?<=[0-9一二两三四五六七八九十][个年天岁点斤米])半"
)
_COUNTING_TAGS = frozenset({"m", "mq", "q", "t", "b"})


class Token(NamedTuple):
    """A word and its part of speech, in jieba's tags.

    `w` is punctuation, `eng` a Latin word, `m` a number in digits and `mq` a vague amount (一些, 一下).
    """

    word: str
    tag: str


class Segmenter:
    """Cuts text with jieba's dictionary. The given terms, which must be normalised, are kept whole."""

    def __init__(self, terms: Iterable[str] = ()) -> None:
        self.terms = frozenset(term for term in terms if len(term) > 1)
        lengths: dict[str, set[int]] = {}
        for term in self.terms:
            lengths.setdefault(term[:2], set()).add(len(term))
        self._lengths = {start: sorted(found, reverse=True) for start, found in lengths.items()}

    def cut(self, text: str) -> list[Token]:
        """Return the words and punctuation of normalised text."""
        if not self.terms:
            return _cut(text)
        tokens: list[Token] = []
        done = 0
        for start, end in self._find_terms(text):
            term = text[start:end]
            whole = _cut(term)
            tokens += _cut(text[done:start])
            tokens.append(whole[0] if len(whole) == 1 else Token(term, "nz"))
            done = end
        return tokens + _cut(text[done:])

    def _find_terms(self, text: str) -> Iterator[tuple[int, int]]:
        """Yield the leftmost longest terms."""
        done = 0
        for start in [i for i in range(len(text) - 1) if text[i : i + 2] in self._lengths]:
            for length in self._lengths[text[start : start + 2]] if start >= done else ():
                end = start + length
                if end <= len(text) and text[start:end] in self.terms and not _is_coincidence(text, start, end):
                    yield start, (done := end)
                    break


def _is_coincidence(text: str, start: int, end: int) -> bool:
    """Whether a term's characters belong to other words: `pro` in `product`, 开通 in 打开通知."""
    left, right = text[max(start - 1, 0) : start + 1], text[end - 1 : end + 1]
    if _ALPHANUMERIC.match(left) or _ALPHANUMERIC.match(right):
        return True
    return start > 0 and end < len(text) and all(map(dictionary().has_word, (left, text[start:end], right)))


def _cut(text: str) -> list[Token]:
    tag = dictionary().tag
    tokens: list[Token] = []
    done = 0
    for found in _SPECIAL.finditer(text):
        special = _read(found)
        if special is not None:
            if found.start() > done:
                tokens += map(_token, tag(text[done : found.start()], False))
            tokens += special
            done = found.end()
    # jieba's hidden Markov model stays off: it makes words up, and they differ from sentence to sentence.
    tokens += map(_token, tag(text[done:], False))
    return tokens


def _read(found: re.Match[str]) -> tuple[Token, ...] | None:
    """Return the tokens of a Latin word, a number or a space, or None to leave the text to jieba."""
    following = found.string[found.end() : found.end() + 1]
    if word := found["latin"]:
        if not following.isascii() and dictionary().has_word(found[0] + following):  # t恤, a股
            return None
        return (_latin(word),)
    if found["arabic"]:
        digits: str | None = numbers.read_arabic(found["arabic"])
    elif found["chinese"]:
        digits = numbers.read_chinese(found["chinese"], following) if found["percent"] or _counts(found) else None
    else:
        return ()
    if digits is None:
        return None
    return (Token(digits, "m"), Token("%", "w")) if found["percent"] else (Token(digits, "m"),)


def _counts(found: re.Match[str]) -> bool:
    """Whether a Chinese numeral is a number (三年, 第三, 满一百) and not part of a word (统一, 三里屯)."""
    text, (start, end) = found.string, found.span()
    if text[start - 1 : start] == "第":
        return not text.startswith("方", end)
    if _AND_A_HALF.match(text, start):
        return True
    unit = numbers.UNIT.match(text, end)
    if not (unit or end - start > 1) or numbers.IDIOM.match(text, start):
        return False
    position = max(start - 3, 0)
    for word, tag in dictionary().tag(text[position : end + 4], False):
        if position + len(word) > start:
            within = position + len(word) <= (unit.end() if unit else end)
            return position == start and (within or (unit is not None and tag in _COUNTING_TAGS))
        position += len(word)
    return False


@lru_cache(maxsize=1 << 15)
def _token(tagged: tuple[str, str]) -> Token:
    word, tag = tagged[0], own_tags().get(*tagged)
    if tag in ("m", "zg") and numbers.UNIT.fullmatch(word):
        return Token(word, "q")
    return Token(word, "w" if not word[0].isalnum() else "mq" if tag == "m" else tag)


@lru_cache(maxsize=1 << 12)
def _latin(word: str) -> Token:
    digits = numbers.ENGLISH_NUMBERS.get(word)
    return Token(digits, "m") if digits else Token(word.replace("’", "'"), "eng")
