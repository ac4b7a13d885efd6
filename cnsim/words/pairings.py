"""Which words meet which: all against all, or listed pairs. The measures are written once, over either."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from cnsim.lexicon.records import Words
from cnsim.lexicon.relations import Relation

Numbers = NDArray[np.integer]
CHUNK = 16384  # pairs at a time: keeps temporary arrays inside the processor's cache


class Pairing(ABC):
    """Pairs of a word of `a` and a word of `b`. Every method returns an array of `shape`, a cell for each pair."""

    def __init__(self, a: Words, b: Words, rows: Numbers, columns: Numbers) -> None:
        self.a, self.b, self.rows, self.columns = a, b, rows, columns
        self.shape = np.broadcast(rows, columns).shape

    def equal(self) -> NDArray[np.bool_]:
        equal: NDArray[np.bool_] = self.a.records["key"][self.rows] == self.b.records["key"][self.columns]
        return equal

    def best(self, field: str, measure: Callable[[Numbers, Numbers], NDArray[np.float64]]) -> NDArray[np.float64]:
        """Return the greatest measure over two words' senses or codes, or NaN if either has none."""
        cells, left, right = self._combinations(self.a.records[field], self.b.records[field])
        best = np.full(self.shape, np.nan)
        for start in range(0, len(cells), CHUNK):
            chunk = slice(start, start + CHUNK)
            np.fmax.at(best.ravel(), cells[chunk], measure(left[chunk], right[chunk]))
        return best

    @abstractmethod
    def dot(self, a: NDArray[np.float32], b: NDArray[np.float32]) -> NDArray[np.float32]:
        """Return the dot products of the words' rows."""

    @abstractmethod
    def related(self, relation: Relation) -> NDArray[np.bool_]:
        """Tell which pairs are in the relation."""

    @abstractmethod
    def _combinations(self, a: Numbers, b: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        """Return every number of one word with every number of the other: the pair's cell, and the two numbers."""


class Grid(Pairing):
    """Each word of `a` with each word of `b`."""

    def __init__(self, a: Words, b: Words) -> None:
        super().__init__(a, b, np.arange(len(a))[:, None], np.arange(len(b)))

    def dot(self, a: NDArray[np.float32], b: NDArray[np.float32]) -> NDArray[np.float32]:
        return a @ b.T

    def related(self, relation: Relation) -> NDArray[np.bool_]:
        related = np.zeros(self.shape, np.bool_)
        present = set(self.b.words)
        for row, word in enumerate(self.a.words):
            if others := relation.of(word) & present:
                related[row] = [other in others for other in self.b.words]
        return related

    def _combinations(self, a: Numbers, b: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        (rows, left), (columns, right) = _unpadded(a), _unpadded(b)
        cells = rows[:, None] * len(b) + columns
        return cells.ravel(), left.repeat(len(right)), right[None].repeat(len(left), axis=0).ravel()


class Listed(Pairing):
    """Word `rows[i]` of `a` with word `columns[i]` of `b`."""

    def dot(self, a: NDArray[np.float32], b: NDArray[np.float32]) -> NDArray[np.float32]:
        products = np.empty(self.shape, np.float32)
        for start in range(0, len(products), CHUNK // 32):
            chunk = slice(start, start + CHUNK // 32)
            products[chunk] = np.vecdot(a[self.rows[chunk]], b[self.columns[chunk]])
        return products

    def related(self, relation: Relation) -> NDArray[np.bool_]:
        others, words = [relation.of(word) for word in self.a.words], self.b.words
        pairs = zip(self.rows.tolist(), self.columns.tolist(), strict=True)
        return np.array([words[column] in others[row] for row, column in pairs], np.bool_)

    def _combinations(self, a: Numbers, b: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        widths = np.count_nonzero(b, axis=1)[self.columns]
        sizes = np.count_nonzero(a, axis=1)[self.rows] * widths
        cells = np.arange(len(sizes)).repeat(sizes)
        places_a, places_b = np.divmod(np.arange(len(cells)) - (sizes.cumsum() - sizes)[cells], widths[cells])
        return cells, a[self.rows[cells], places_a], b[self.columns[cells], places_b]


def _unpadded(numbers: Numbers) -> tuple[Numbers, Numbers]:
    """Return the row and the value of every number that is not padding."""
    present = numbers != 0
    return present.nonzero()[0], numbers[present].astype(np.intp)
