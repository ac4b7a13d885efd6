"""Each entry as one document, its wordings and its answer together: for what only an answer says."""

from collections.abc import Sequence
from heapq import nlargest
from math import log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnsim.lexicon import Lexicon
from cnsim.words.vectors import unit
from qa_bot.ranking.space import pieces_of
from qa_bot.ranking.terms import Floats, Places, best, count_terms, dot, rarities, slices

REPEATS = 3  # a word of a wording counts as this many of the answer
K1, B = 1.5, 0.75  # BM25's saturation and length correction
UNRELATED = 0.2  # the cosine of words that have nothing in common
SYNONYM = 0.9
TRANSLATION = 0.7  # the least cosine
TRANSLATED = 2000  # the commonest words of a FAQ are those that a translation may be
FULL = 32  # words of a usual, full answer
POOL = 4096  # past this many entries, only those with the best search scores get a cosine


class Search(NamedTuple):
    """A message against every entry."""

    scores: NDArray[np.float64]  # BM25
    cosines: Floats


class Coverage(NamedTuple):
    """How well some entries hold each word of a message."""

    nearness: Floats  # a row for each word, a column for each entry: from 0, to 1 where it has the word itself
    weights: Floats  # of the words


class Documents:
    """BM25 over characters and words, a vector for each entry, and the words that each entry holds."""

    def __init__(self, wordings: Sequence[list[str]], answers: Sequence[list[str]], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._words, self._counts = count_terms(
            own * REPEATS + rest for own, rest in zip(wordings, answers, strict=True)
        )
        self._rarity = rarities(self._counts)
        # How much the answers have to say, from 0 to 1. Bare links or codes add nothing to what the wordings tell.
        self.fullness = min(1.0, sum(log1p(len(answer)) for answer in answers) / (len(answers) or 1) / log1p(FULL))
        vocabulary = list(self._words)
        self.frequencies = dict(zip(vocabulary, self._counts.sum(0).tolist(), strict=True))

        summands = lexicon.vectors.summands(vocabulary)
        self._directions = unit(summands)
        chinese = [word for word in vocabulary if len(word) > 1 and not word.isascii()]
        self._chinese = nlargest(TRANSLATED, chinese, key=self.frequencies.__getitem__)
        self._chinese_directions = self._directions[[self._words[word] for word in self._chinese]]
        self._vectors = unit(self._counts @ (summands * self._rarity[:-1, None]))

        self._pieces, pieces_by_word = count_terms(pieces_of([word]) for word in vocabulary)
        pieces = self._counts @ pieces_by_word
        self._piece_rarity = rarities(pieces)
        lengths = pieces.sum(1)
        damping = K1 * (1 - B + B * lengths * len(lengths) / max(lengths.sum(), 1))
        pieces.data /= pieces.data + damping.repeat(np.diff(pieces.indptr))
        self._postings = pieces.tocsc()

    def search(self, words: Sequence[str], summands: Floats) -> Search:
        known = {self._pieces.get(piece) for word in words for piece in pieces_of([word])} - {None}
        pieces = np.array(sorted(known), np.intp)  # type: ignore[type-var]
        scores = dot(self._postings, pieces, self._piece_rarity[pieces])
        vector = unit(self._rarity.take([self._words.get(word, -1) for word in words]) @ summands)
        pool = best(scores, POOL // 4) if len(scores) > POOL else slice(None)
        cosines = np.zeros(len(scores), np.float32)
        cosines[pool] = self._vectors[pool] @ vector
        return Search(scores, cosines)

    def translation(self, word: str) -> str | None:
        """Return the FAQ's Chinese word for an English one that it lacks, if it has one."""
        if word in self._words or not self._chinese or word not in self._lexicon.vectors:
            return None
        cosines = self._chinese_directions @ self._lexicon.vectors.embed([word])[0]
        return self._chinese[cosines.argmax()] if cosines.max() >= TRANSLATION else None

    def cover(self, words: Sequence[str], summands: Floats, entries: Places) -> Coverage:
        """Find, for each different word, the nearest word in each of the entries."""
        held, _, lengths = slices(self._counts, entries)
        distinct, places = np.unique(held, return_inverse=True)
        own = {word: at for at, word in enumerate(words)}
        cosines = unit(summands[list(own.values())]) @ self._directions.take(distinct, axis=0).T
        nearness = np.clip((cosines - UNRELATED) / (1 - UNRELATED), 0, 1)
        columns = dict(zip(distinct.tolist(), range(len(distinct)), strict=True))
        for row, word in enumerate(own):
            for same in self._lexicon.synonyms.of(word) | {word}:
                if (column := columns.get(self._words.get(same))) is not None:
                    nearness[row, column] = 1 if same == word else max(nearness.item(row, column), SYNONYM)
        # One more column of zeros, so that a last entry with no words has something to reduce.
        spread = np.concatenate([nearness.take(places, axis=1), np.zeros((len(own), 1), np.float32)], axis=1)
        nearest = np.maximum.reduceat(spread, lengths.cumsum() - lengths, axis=1) * (lengths > 0)
        rarity = self._rarity.take([self._words.get(word, -1) for word in own])
        return Coverage(nearest, rarity * self._lexicon.vectors.weights(list(own)))
