"""The library's front door: how alike two words or two sentences are."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cnsim.errors import CnsimError
from cnsim.lexicon import Lexicon
from cnsim.sentences.comparison import Comparison, compare_pairs
from cnsim.sentences.explanation import explain
from cnsim.sentences.parsers import load_parser
from cnsim.sentences.parts import Part, explain_parts, paper_parts, total
from cnsim.sentences.sentence import Sentence, parse, words_of
from cnsim.text import Segmenter, normalise
from cnsim.words.scores import score_texts

PROFILES = ("default", "paper")
MAX_LENGTH = 500  # characters: the matching's time grows with the cube of a sentence's words
BATCH = 32  # pairs of sentences at a time: with more alive, the garbage collector costs more than NumPy saves
MATCHED_WEIGHT, TREE_WEIGHT = 0.45, 0.1
CONFLICT_SHARE = 0.5  # of the score, that a conflict takes away


class Similarity:
    """Word and sentence measures, from 0 to 1. Safe to share between threads.

    `data_dir`, `topics` and `redis_url` are those of `Lexicon`; `parser` is `builtin` or `stanza`.
    """

    def __init__(
        self,
        data_dir: str | Path | None = None,
        topics: str | Path | None = None,
        redis_url: str | None = None,
        parser: str = "builtin",
    ) -> None:
        self.parser = load_parser(parser)
        self.lexicon = Lexicon(data_dir, topics, redis_url)
        self._segmenter = Segmenter()

    def word(self, a: str, b: str, method: str = "default") -> float:
        """Return how alike two words are."""
        return float(self.words([(a, b)], method)[0])

    def words(self, pairs: Iterable[tuple[str, str]], method: str = "default") -> NDArray[np.float64]:
        """Return the score of each pair of words."""
        return score_texts(self.lexicon, pairs).by(method)

    def sentence(self, a: str, b: str, profile: str = "default") -> float:
        """Return how alike two sentences are."""
        return float(self.sentences([(a, b)], profile)[0])

    def sentences(self, pairs: Iterable[tuple[str, str]], profile: str = "default") -> NDArray[np.float64]:
        """Return the score of each pair of sentences, much faster than a loop."""
        return np.array([total(_parts(comparison, profile)) for comparison in self._compare(pairs)], np.float64)

    def against(self, a: str, others: Iterable[str], profile: str = "default") -> NDArray[np.float64]:
        """Return the score of one sentence against each of many."""
        return self.sentences(((a, b) for b in others), profile)

    def explain(self, a: str, b: str, profile: str = "default") -> dict[str, Any]:
        """Return the score of two sentences, with its parts, word pairs, trees and conflicts, as JSON data."""
        return next(self.explanations([(a, b)], profile))

    def explanations(self, pairs: Iterable[tuple[str, str]], profile: str = "default") -> Iterator[dict[str, Any]]:
        """Yield `explain` of each pair of sentences."""
        for comparison in self._compare(pairs):
            parts = _parts(comparison, profile)
            details = explain(comparison, profile, [] if profile == "paper" else comparison.conflicts)
            yield {"profile": profile, "score": total(parts), "parts": explain_parts(parts)} | details

    def _compare(self, pairs: Iterable[tuple[str, str]]) -> Iterator[Comparison]:
        remaining = iter(pairs)
        while batch := list(islice(remaining, BATCH)):
            read = self._read(list(dict.fromkeys(text for pair in batch for text in pair)))
            yield from compare_pairs(self.lexicon, [(read[a], read[b]) for a, b in batch])

    def _read(self, texts: list[str]) -> dict[str, Sentence]:
        if (longest := max(map(len, texts))) > MAX_LENGTH:
            raise CnsimError(f"A sentence has {longest} characters, and the limit is {MAX_LENGTH}. Split the text.")
        cut = [self._segmenter.cut(normalise(text)) for text in texts]
        words = list(map(words_of, cut))
        weights = iter(self.lexicon.vectors.weights([word for some in words for word in some]).tolist())
        sentences = [
            Sentence(tokens, list(islice(weights, len(some)))) for tokens, some in zip(cut, words, strict=True)
        ]
        parse(self.parser, sentences)
        return dict(zip(texts, sentences, strict=True))


def _parts(comparison: Comparison, profile: str) -> list[Part]:
    if profile not in PROFILES:
        raise CnsimError(f"{profile!r} is not a profile. Choose {' or '.join(PROFILES)}.")
    if profile == "paper":
        return paper_parts(comparison)
    parts = [
        Part("question_matched", comparison.share_of_a, MATCHED_WEIGHT),
        Part("stored_matched", comparison.share_of_b, MATCHED_WEIGHT),
        Part("tree_kernel", comparison.kernel, TREE_WEIGHT),
    ]
    return [*parts, Part("conflict", total(parts), -CONFLICT_SHARE)] if comparison.conflicts else parts
