"""Static word vectors: the shipped table, and vectors for the words that it lacks."""

from collections.abc import Container, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SHIPPED = Path(__file__).parent.parent / "models/vectors"
RAREST = 14.0  # the surprise of a word that is one in a million, or rarer
LONGEST_PIECE = 12
SHORTEST_LATIN_PIECE = 3  # shorter ones would give any string of letters a meaning


def pieces(word: str, known: Container[str]) -> list[str]:
    """Return the longest known pieces of a word, from the left: the word itself if it is known."""
    if word in known:
        return [word]
    found, start = [], 0
    while start < len(word):
        shortest = SHORTEST_LATIN_PIECE if "a" <= word[start] <= "z" else 1
        ends = range(min(len(word), start + LONGEST_PIECE), start + shortest - 1, -1)
        piece = next((word[start:end] for end in ends if word[start:end] in known), "")
        if piece:
            found.append(piece)
        start += len(piece) or 1
    return found


class Vectors:
    """A table with a direction, a length and a weight for each word.

    A sentence's vector is the sum of its words' directions times their lengths. The weight, from 0 to 1, is how much
    a word tells: little for words that are common in writing or in everyday talk.
    """

    def __init__(self, folder: Path = SHIPPED) -> None:
        words = (folder / "words.txt").read_text("utf-8").split("\n")
        self._rows = dict(zip(words, range(len(words)), strict=True))
        self._table: NDArray[np.int8] = np.asarray(np.load(folder / "vectors.npy", mmap_mode="r"))
        self._scales, weights, self._surprises = np.load(folder / "scales.npy").astype(np.float32)
        self._weights: NDArray[np.float32] = np.append(weights, np.float32(1))  # the last is an unknown word's

    def __contains__(self, word: str) -> bool:
        return word in self._rows

    def summands(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Return each word's vector at its own length. An unknown word is the sum of its known pieces, or zero."""
        rows = [self._rows.get(word, -1) for word in words]
        vectors = self._scaled(rows)
        for at, row in enumerate(rows):
            if row < 0:
                vectors[at] = self._scaled([self._rows[piece] for piece in pieces(words[at], self._rows)]).sum(0)
        return vectors

    def embed(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Return each word's direction: a unit vector, or zero."""
        return unit(self.summands(words))

    def weights(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Return how much each word tells. An unknown word is rare, so it tells much."""
        return self._weights.take([self._rows.get(word, -1) for word in words])

    def surprise(self, word: str) -> float:
        """Return the negative logarithm of a word's frequency in written text."""
        return self._surprises.item(self._rows[word]) if word in self._rows else RAREST

    def _scaled(self, rows: list[int]) -> NDArray[np.float32]:
        at = np.array(rows, np.intp)
        scaled: NDArray[np.float32] = self._table.take(at, axis=0) * self._scales.take(at)[:, None]
        return scaled


def unit(vectors: NDArray[np.float32], in_place: bool = False) -> NDArray[np.float32]:
    """Scale a vector, or each row of a matrix, to length 1. Zeros stay zeros."""
    lengths = np.sqrt(np.vecdot(vectors, vectors))[..., None]
    scaled: NDArray[np.float32] = np.divide(vectors, np.maximum(lengths, 1e-9), out=vectors if in_place else None)
    return scaled
