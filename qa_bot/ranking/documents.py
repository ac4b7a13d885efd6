"""Each entry as one document, its wordings and its answer together: for what only an answer says."""

from collections.abc import Iterable, Sequence
from itertools import chain
from math import log1p
from operator import mul
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from cnsim.lexicon import Lexicon
from cnsim.words.vectors import unit
from qa_bot.ranking.space import word_pieces
from qa_bot.ranking.terms import Floats, count_terms, dot, pooled_cosines, rarities

REPEATS = 3  # a word of a wording counts as this many of the answer
K1, B = 1.5, 0.75  # BM25's saturation and length correction
UNRELATED = 0.2  # the cosine of words that have nothing in common
SYNONYM = 0.9
TRANSLATION = 0.7  # the least cosine
COMMON = 4000  # words
FULL = 32  # words of a usual, full answer


class Search(NamedTuple):
    """A message against every entry."""

    scores: NDArray[np.float64]  # BM25
    cosines: Floats


class Coverage(NamedTuple):
    """The weight of a message's words, each counted by how near a word some entries have for it."""

    by_each: list[float]
    together: float
    whole: float


class Documents:
    """BM25 over characters and words, a vector for each entry, and the words that each entry holds."""

    def __init__(self, wordings: Iterable[list[str]], answers: Iterable[list[str]], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        sizes = []

        def document(own: list[str], answer: list[str]) -> list[str]:
            sizes.append(log1p(len(answer)))
            return own * REPEATS + answer

        self._words, counts = count_terms(map(document, wordings, answers))
        self._held, self._starts, self._rarity = counts.indices, counts.indptr, rarities(counts)
        # How much the answers have to say, from 0 to 1. Bare links or codes add nothing to what the wordings tell.
        self.fullness = min(1.0, fmean(sizes or [0]) / log1p(FULL))
        vocabulary = list(self._words)
        self.frequencies = dict(zip(vocabulary, counts.sum(0).tolist(), strict=True))

        self._pieces, pieces_by_word = count_terms(map(word_pieces, vocabulary))
        self._postings, self._piece_rarity = _bm25(counts @ pieces_by_word)

        summands = lexicon.vectors.summands(vocabulary)
        summands *= self._rarity[:-1, None]
        self._vectors = unit(counts @ summands, in_place=True)
        self._directions = unit(summands, in_place=True)
        self.commonest = sorted(vocabulary, key=self.frequencies.__getitem__, reverse=True)[:COMMON]
        self._chinese = [word for word in self.commonest if len(word) > 1 and not word.isascii()]
        self._chinese_directions = self._directions[[self._words[word] for word in self._chinese]]

    def search(self, words: Sequence[str], summands: Floats) -> Search:
        known = self._pieces.keys() & chain.from_iterable(map(word_pieces, words))
        pieces = np.array(sorted(map(self._pieces.__getitem__, known)), np.intp)
        scores = dot(self._postings, pieces, self._piece_rarity[pieces])
        vector = unit(self._rarity.take([self._words.get(word, -1) for word in words]) @ summands)
        return Search(scores, pooled_cosines(self._vectors, vector, scores))

    def translation(self, word: str) -> str | None:
        """Return the FAQ's Chinese word for an English one that it lacks, if it has one."""
        if word in self._words or not self._chinese or word not in self._lexicon.vectors:
            return None
        cosines = self._chinese_directions @ self._lexicon.vectors.embed([word])[0]
        return self._chinese[cosines.argmax()] if cosines.max() >= TRANSLATION else None

    def cover(self, words: Sequence[str], summands: Floats, entries: list[int], together: int) -> Coverage:
        """Find, for each different word, the nearest word in each of the entries, and in the first few `together`."""
        own = {word: at for at, word in enumerate(words)}
        directions = unit(summands.take(list(own.values()), axis=0))
        same = [self._words.get(word, -1) for word in own]
        alike = [set(map(self._words.get, self._lexicon.synonyms.of(word))) for word in own]
        columns = []
        for entry in entries:
            held = self._held[self._starts.item(entry) : self._starts.item(entry + 1)]
            cosines = (directions @ self._directions.take(held, axis=0).T).max(axis=1, initial=UNRELATED).tolist()
            has = set(held.tolist())
            columns.append(
                [
                    1 if word in has else max((cosine - UNRELATED) / (1 - UNRELATED), SYNONYM * bool(has & others))
                    for word, others, cosine in zip(same, alike, cosines, strict=True)
                ]
            )
        weights = (self._rarity.take(same) * self._lexicon.vectors.weights(list(own))).tolist()
        columns.append(list(map(max, zip(*columns[:together], strict=True))))
        *by_each, by_first = [sum(map(mul, weights, nearest)) for nearest in columns]
        return Coverage(by_each, by_first, sum(weights) or 1.0)


def _bm25(counts: csr_array) -> tuple[csc_array, Floats]:
    """Return the saturated counts by term, and the terms' rarities."""
    lengths = counts.sum(1)
    damping = K1 * (1 - B + B * lengths * len(lengths) / max(lengths.sum(), 1))
    counts.data /= counts.data + damping.repeat(np.diff(counts.indptr))
    rarity = rarities(counts)  # before the copy below, since the two at once would be the peak of memory
    return counts.tocsc(), rarity
