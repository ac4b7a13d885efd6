"""Cutting normalised text into tagged words."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import rjieba


class Token(NamedTuple):
    """A word and its part of speech, in jieba's tags; `w` is punctuation and `eng` a Latin word."""

    word: str
    tag: str


@cache
def _jieba() -> rjieba.Jieba:
    return rjieba.Jieba()


class Segmenter:
    """Cuts text with jieba's dictionary."""

    def __init__(self, terms: Iterable[str] = ()) -> None:
        self.terms = frozenset(terms)

    def cut(self, text: str) -> list[Token]:
        """Return the words and punctuation of normalised text."""
        tagged = _jieba().tag(text, False)
        return [Token(word, tag if word[0].isalnum() else "w") for word, tag in tagged if not word.isspace()]
