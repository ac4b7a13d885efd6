"""The lists of antonyms, converses and synonyms."""

from collections.abc import Iterable
from copy import copy
from pathlib import Path
from typing import Self

DATA = Path(__file__).parent.parent / "data"
NONE: frozenset[str] = frozenset()


class Relation:
    """A symmetric relation between words.

    A line `a b | c d` relates each word on the left to each on the right. A line with no bar relates all its words.
    """

    def __init__(self, lines: Iterable[str]) -> None:
        self._related: dict[str, frozenset[str]] = {}
        for line in lines:
            left, bar, right = line.partition("#")[0].partition("|")
            self._relate(left.split(), (right if bar else left).split())
            self._relate(right.split(), left.split())

    def of(self, word: str) -> frozenset[str]:
        """Return the words that are related to a word."""
        return self._related.get(word, NONE)

    def extended(self, pairs: Iterable[tuple[str, str]]) -> Self:
        """Return a copy that also relates these pairs."""
        extended = copy(self)
        extended._related = dict(self._related)
        for a, b in pairs:
            extended._relate([a], [b])
            extended._relate([b], [a])
        return extended

    def _relate(self, words: list[str], others: list[str]) -> None:
        for word in words:
            self._related[word] = self.of(word).union(others)


class Antonyms(Relation):
    """Opposites (开通, 关闭). Converses (买, 卖) are kept apart: with the roles swapped, they say the same."""

    def __init__(self, implied: Iterable[str]) -> None:
        super().__init__([*read_list("antonyms"), *implied])
        self._converses = Relation(read_list("converses"))

    def opposed(self, a: str, b: str) -> bool:
        return b in self.of(a)

    def converse(self, a: str, b: str) -> bool:
        return b in self._converses.of(a)


def read_list(name: str) -> list[str]:
    """Return the lines of one of the shipped lists."""
    return (DATA / f"{name}.txt").read_text("utf-8").splitlines()
