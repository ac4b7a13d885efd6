"""Short texts as points: a sparse cosine over their characters and words, mixed with a dense one over word vectors."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from operator import add
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnsim.text.caching import by_word
from cnsim.words.vectors import Vectors, unit
from qa_bot.ranking.terms import Floats, Places, count_terms, dot, pooled, pooled_cosines, rarities, slices

SPARSE_SHARE = 0.6


class Point(NamedTuple):
    """A text's place in a space: its known pieces with their weights, and its dense vector."""

    pieces: Places
    weights: Floats
    vector: Floats


@by_word
def word_pieces(word: str) -> tuple[str, ...]:
    """Return the word, its characters twice and their pairs; for a Latin word, its runs of four letters."""
    if word.isascii():
        padded = f"<{word}>"
        return " " + word, *[padded[at : at + 4] for at in range(max(len(word) - 1, 1))]
    return " " + word, *word, *word, *map(add, word, word[1:])


def pieces_of(words: Sequence[str]) -> list[str]:
    """Return the words' pieces, and the pairs of characters that span two Chinese words."""
    chinese = [word for word in words if not word.isascii()]
    return [*chain.from_iterable(map(word_pieces, words)), *[a[-1] + b[0] for a, b in pairwise(chinese)]]


class Space:
    """Texts, given as words. A term is rare if few owners have it: an entry's wordings count once together."""

    def __init__(self, texts: Sequence[Sequence[str]], vectors: Vectors, owners: Places | None = None) -> None:
        owners = np.arange(len(texts)) if owners is None else owners
        size = int(owners.max(initial=-1)) + 1

        self._pieces, rows = count_terms(map(pieces_of, texts))
        self._piece_rarity = rarities(pooled(rows, owners, size))
        rows.data = np.sqrt(rows.data) * self._piece_rarity[rows.indices]
        rows.data /= np.sqrt(rows.power(2).sum(1)).repeat(np.diff(rows.indptr))
        self.sparse, self._postings = rows, rows.tocsc()

        self.words, counts = count_terms(texts)
        self._word_rarity = rarities(pooled(counts, owners, size))
        self.dense = unit(counts.multiply(self._word_rarity[:-1]) @ vectors.summands(list(self.words)), in_place=True)

    def rarity(self, words: Sequence[str]) -> Floats:
        """Return how rare each word is here, up to 1 for an unknown one."""
        return self._word_rarity.take([self.words.get(word, -1) for word in words])

    def locate(self, words: Sequence[str], summands: Floats) -> Point:
        """Return a text's point. Pieces that the space lacks still count in its length, so they lower its cosines."""
        counts = Counter(pieces_of(words))
        pieces = np.array([self._pieces.get(piece, -1) for piece in counts], np.intp)
        weights = unit(np.sqrt(np.fromiter(counts.values(), np.float32)) * self._piece_rarity[pieces])
        known = pieces >= 0
        return Point(pieces[known], weights[known], unit(self.rarity(words) @ summands))

    def likeness(self, point: Point) -> NDArray[np.float64]:
        """Return how alike each text is to a point, up to 1."""
        scores = dot(self._postings, point.pieces, point.weights * SPARSE_SHARE)
        scores += pooled_cosines(self.dense, point.vector * (1 - SPARSE_SHARE), scores)
        return scores

    def among(self, rows: Places, point: Point | None = None) -> Floats:
        """Return how alike some of the texts are to each other and, in one more row and column, to a point."""
        pieces, weights, lengths = slices(self.sparse, rows)
        dense = self.dense[rows]
        if point is not None:
            pieces, weights = np.concatenate([pieces, point.pieces]), np.concatenate([weights, point.weights])
            lengths, dense = np.concatenate([lengths, point.pieces.shape]), np.concatenate([dense, point.vector[None]])
        # Each piece takes the column of its last appearance, which needs no sorting.
        last = np.empty(len(self._pieces), np.intp)
        last[pieces] = np.arange(len(pieces))
        columns, sparse = last[pieces], np.zeros((len(dense), len(pieces)), np.float32)
        sparse[np.arange(len(dense)).repeat(lengths), columns] = weights
        mixed: Floats = SPARSE_SHARE * (sparse @ sparse.T) + (1 - SPARSE_SHARE) * (dense @ dense.T)
        return mixed
