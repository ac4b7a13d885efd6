"""Vectors for the dictionaries' meanings, made from the static vectors of the words that have them."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate, pairwise
from math import log

import numpy as np
from numpy.typing import NDArray

from cnsim.lexicon.tables import Tables
from cnsim.words.vectors import Vectors, unit

Vector = NDArray[np.float32]
MOST_MEMBERS = 12  # of a sense's words: a few senses have hundreds, and a question waits for them
BATCH = 256
SEMEME_NAME = re.compile(r"\|(\w+)")  # the Chinese half of human|人


class LazyRows:
    """A table whose rows are made when they are first read. Row 0, for padding, is zeros."""

    def __init__(self, rows: int, width: int, make: Callable[[list[int]], Vector]) -> None:
        self._table = np.zeros((rows, width), np.float32)  # takes memory only as it fills
        self._made = np.arange(rows) == 0
        self._make = make

    def __getitem__(self, numbers: NDArray[np.integer]) -> Vector:
        new = list(set(numbers[~self._made[numbers]].tolist()))
        for start in range(0, len(new), BATCH):
            batch = new[start : start + BATCH]
            self._table[batch] = self._make(batch)
            self._made[batch] = True
        return self._table.take(numbers, axis=0)


class Members:
    """The words that have each sense or code, those with the fewest other meanings first."""

    def __init__(self, words: list[str], starts: NDArray[np.int32], numbers: NDArray[np.int32]) -> None:
        self._words, self._counts = words, np.diff(starts)
        rows = np.arange(len(words)).repeat(self._counts)
        self._rows = rows[np.lexsort((self._counts[rows], numbers))]
        self._ends = np.bincount(numbers).cumsum()

    def of(self, number: int, most: int | None = None) -> dict[str, float]:
        """Return the words with their weights: a word with many meanings counts less."""
        rows = self._rows[slice(*self._ends.take([number - 1, number], mode="clip"))][:most]
        return {self._words[row]: 1 / self._counts.item(row) for row in rows.tolist()}


class Meanings:
    """Unit vectors by number: `lines` for CiLin's codes and `senses` for HowNet's."""

    def __init__(self, tables: Tables, vectors: Vectors) -> None:
        self._tables, self._vectors = tables, vectors
        self.width: int = vectors.embed([]).shape[1]
        self.lines = LazyRows(len(tables.paths), self.width, self._lines)
        self.senses = LazyRows(len(tables.classes), self.width, self._senses)

    def _lines(self, codes: list[int]) -> Vector:
        return self._means([self._line_members.of(code) for code in codes])

    def _senses(self, senses: list[int]) -> Vector:
        """Return the mean of each sense's words and of its sememes' names."""
        members = [self._sense_members.of(sense, MOST_MEMBERS) for sense in senses]
        means = self._means([*members, *map(self._sememes, senses)])
        return unit(means[: len(senses)] + means[len(senses) :])

    def _sememes(self, sense: int) -> dict[str, float]:
        """Return the names of a sense's sememes with their weights: a rare one counts more."""
        definitions = self._tables.definitions
        return {name: log(1 + len(definitions) / self._uses[name]) for name in SEMEME_NAME.findall(definitions[sense])}

    def _means(self, groups: list[dict[str, float]]) -> Vector:
        vectors = self._vectors.embed([word for group in groups for word in group])
        weights = np.array([weight for group in groups for weight in group.values()], np.float32)
        bounds = pairwise(accumulate(map(len, groups), initial=0))
        return unit(np.array([weights[start:end] @ vectors[start:end] for start, end in bounds]))

    @cached_property
    def _line_members(self) -> Members:
        return Members(self._tables.words, self._tables.code_starts, self._tables.codes)

    @cached_property
    def _sense_members(self) -> Members:
        return Members(self._tables.words, self._tables.sense_starts, self._tables.senses)

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(SEMEME_NAME.findall("\n".join(self._tables.definitions)))
