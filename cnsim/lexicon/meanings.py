"""Vectors for the dictionaries' meanings, made from the static vectors of the words that have them."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from math import log

import numpy as np
from numpy.typing import NDArray

from cnsim.lexicon.tables import Tables
from cnsim.words.vectors import Vectors, unit

Vector = NDArray[np.float32]
SEMEME_NAME = re.compile(r"\|(\w+)")  # the Chinese half of human|人


class LazyRows:
    """A table whose rows are made when they are first read. Row 0, for padding, is zeros."""

    def __init__(self, rows: int, width: int, make: Callable[[int], Vector]) -> None:
        self._table = np.zeros((rows, width), np.float32)  # takes memory only as it fills
        self._made = np.arange(rows) == 0
        self._make = make

    def __getitem__(self, numbers: NDArray[np.integer]) -> Vector:
        for number in set(numbers[~self._made[numbers]].tolist()):
            self._table[number] = self._make(number)
            self._made[number] = True
        return self._table.take(numbers, axis=0)


class Meanings:
    """Unit vectors by number: `lines` for CiLin's codes and `senses` for HowNet's."""

    def __init__(self, tables: Tables, vectors: Vectors) -> None:
        self._tables, self._vectors = tables, vectors
        self.width: int = vectors.embed([]).shape[1]
        self.lines = LazyRows(len(tables.paths), self.width, self._line)
        self.senses = LazyRows(len(tables.first), self.width, self._sense)

    def _line(self, code: int) -> Vector:
        return self._members(self._tables.code_starts, self._tables.codes == code)

    def _sense(self, sense: int) -> Vector:
        """Return the mean of the sense's words and of its sememes' names, in which a rare sememe counts more."""
        definitions = self._tables.definitions
        names = SEMEME_NAME.findall(definitions[sense])
        sememes = self._mean(names, [log(1 + len(definitions) / self._uses[name]) for name in names])
        return unit(sememes + self._members(self._tables.sense_starts, self._tables.senses == sense))

    def _members(self, starts: NDArray[np.int32], chosen: NDArray[np.bool_]) -> Vector:
        """Return the mean of the words that have a meaning, in which a word with many meanings counts less."""
        rows = starts.searchsorted(chosen.nonzero()[0].astype(starts.dtype), side="right") - 1
        return self._mean([self._tables.words[row] for row in rows], (1 / (starts[rows + 1] - starts[rows])).tolist())

    def _mean(self, words: list[str], weights: list[float]) -> Vector:
        return unit(np.array(weights, np.float32) @ self._vectors.embed(words))

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(SEMEME_NAME.findall("\n".join(self._tables.definitions)))
