"""Every word measure for many pairs at once, and the papers' combinations of them."""

from collections.abc import Iterable
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cnsim.errors import CnsimError
from cnsim.lexicon import Lexicon, Words
from cnsim.text import normalise
from cnsim.words.cilin import code_similarity
from cnsim.words.enriched import enriched_vectors
from cnsim.words.hownet import sense_similarity, table_two_similarity
from cnsim.words.methods import METHODS
from cnsim.words.pairings import Grid, Listed, Pairing

Scores = NDArray[np.float64]
ANTONYM_TERM = 0.001
DEFAULT_WEIGHTS = 0.5, 0.5, 0.1  # on the plateau that `python -m benchmarks.word_ratings --fit` shows


class WordScores:
    """Arrays with a cell for each pair of words, each worked out when it is first read.

    A single measure is NaN where it lacks a word. A combination averages the measures that have both words, and is
    1 for equal words and 0 where no measure has them.
    """

    def __init__(self, lexicon: Lexicon, pairing: Pairing) -> None:
        self._lexicon, self._pairing = lexicon, pairing
        self.equal = pairing.equal()

    def raw(self, method: str) -> Scores:
        """Return the array that one of METHODS names."""
        if method not in METHODS:
            raise CnsimError(f"{method!r} is not a word measure. Choose from {', '.join(METHODS)}.")
        scores: Scores = getattr(self, method.replace("-", "_"))
        return scores

    def by(self, method: str) -> Scores:
        """Return a method's scores from 0 to 1. Where it lacks a word, that is 1 for equal words and else 0."""
        scores = self.raw(method)
        return np.where(np.isnan(scores), self.equal, np.maximum(scores, 0))

    @cached_property
    def antonym(self) -> NDArray[np.bool_]:
        return self._pairing.related(self._lexicon.antonyms) & ~self.equal

    @cached_property
    def synonym(self) -> NDArray[np.bool_]:
        return self._pairing.related(self._lexicon.synonyms) & ~self.equal

    @cached_property
    def hownet(self) -> Scores:
        """Liu & Li's measure, for the two closest senses."""
        return self._pairing.best("senses", partial(sense_similarity, self._lexicon.tables))

    @cached_property
    def hownet_pan(self) -> Scores:
        """The variant of it that Pan, Zhang & Xiong's Table II prints. Even equal words score at most 0.7."""
        return self._pairing.best("senses", partial(table_two_similarity, self._lexicon.tables))

    @cached_property
    def cilin(self) -> Scores:
        """Tian & Zhao's measure, for the two closest codes."""
        scores = self._pairing.best("codes", partial(code_similarity, self._lexicon.tables))
        return np.maximum(scores, self.equal)

    @cached_property
    def topic(self) -> Scores:
        """The cosine of the words' columns in the LDA topic-word matrix."""
        return self._cosines(self._pairing.a.records["topics"], self._pairing.b.records["topics"])

    @cached_property
    def vector(self) -> Scores:
        """The cosine of the static word vectors, from -1 to 1."""
        cosines = self._cosines(self._pairing.a.vectors, self._pairing.b.vectors)
        return np.where(cosines == 0, np.nan, cosines)  # an unknown word is all zeros

    @cached_property
    def two_layer(self) -> Scores:
        """Pan, Zhang & Xiong: the mean of the topic cosine and HowNet."""
        return self._filled(_mean(self.topic, self.hownet))

    @cached_property
    def wang_he(self) -> Scores:
        """Wang & He: the mean of CiLin, HowNet and, for antonyms, 0.001."""
        return self._filled(self._dictionaries)

    @cached_property
    def paper(self) -> Scores:
        """Both papers together: the two-layer score, with Wang & He's score as its dictionary layer."""
        return self._filled(_mean(self.topic, self._dictionaries))

    @cached_property
    def default(self) -> Scores:
        """Our own measure, which is the closest to human ratings."""
        return self.blend(*DEFAULT_WEIGHTS)

    def blend(self, lines: float, senses: float, paper: float) -> Scores:
        """Mix the enriched vectors' cosine with `paper`. Then go halfway to 1 for synonyms, and to 0 for antonyms."""
        a, b = self._pairing.a, self._pairing.b
        enrich = partial(enriched_vectors, self._lexicon, lines=lines, senses=senses)
        cosines = self._cosines(rows := enrich(a), rows if b is a else enrich(b))
        scores = np.clip((1 - paper) * cosines + paper * self.paper, 0, 1)
        return self._filled(np.where(self.antonym, scores / 2, np.where(self.synonym, (1 + scores) / 2, scores)))

    @cached_property
    def _dictionaries(self) -> Scores:
        mean = _mean(self.cilin, self.hownet)
        if not self.antonym.any():
            return mean
        known = 2 - np.isnan(self.cilin) - np.isnan(self.hownet)
        return np.where(self.antonym, (np.fmax(mean, 0) * known + ANTONYM_TERM) / (known + 1), mean)

    def _cosines(self, a: NDArray[np.float32], b: NDArray[np.float32]) -> Scores:
        cosines = self._pairing.dot(a, b).astype(np.float64)
        cosines[cosines > 0.99999] = 1  # rounding must not carry a word against itself past 1, or short of it
        return cosines

    def _filled(self, scores: Scores) -> Scores:
        filled: Scores = np.fmax(scores, self.equal)
        return filled


def _mean(a: Scores, b: Scores) -> Scores:
    """Return the mean of two scores, or the one that is not NaN."""
    mean: Scores = (np.fmin(a, b) + np.fmax(a, b)) / 2
    return mean


def score_words(lexicon: Lexicon, a: Words, b: Words) -> WordScores:
    """Score each word of `a` against each of `b`, in arrays of shape (len(a), len(b))."""
    return WordScores(lexicon, Grid(a, b))


def score_pairs(lexicon: Lexicon, words: Words, left: ArrayLike, right: ArrayLike) -> WordScores:
    """Score word `left[i]` against word `right[i]`, in flat arrays."""
    return WordScores(lexicon, Listed(words, words, np.asarray(left, np.intp), np.asarray(right, np.intp)))


def score_texts(lexicon: Lexicon, pairs: Iterable[tuple[str, str]]) -> WordScores:
    """Score pairs of words as they were typed, in flat arrays."""
    places: dict[str, int] = {}
    numbers = [places.setdefault(word, len(places)) for a, b in pairs for word in (a, b)]
    return score_pairs(lexicon, lexicon.look_up(list(map(normalise, places))), numbers[::2], numbers[1::2])
