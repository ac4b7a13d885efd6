"""Sentence similarity as in Wang & He, "An Improved Method of Computing Chinese Sentence Similarity".

The paper gives no weights, so those here are ours.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnsim.sentences.kernel import DECAY, Productions, tree_similarity
from cnsim.sentences.matching import match
from cnsim.sentences.negators import denied_part
from cnsim.sentences.trees import Tree
from cnsim.text import Token

VIRTUAL_EDGE = 0.01
LIGHT = 0.3
# The paper's nouns, verbs, adjectives and adverbs, by the start of jieba's tags. Add "r" for pronouns.
HEAVY_TAGS = ("n", "s", "t", "j", "l", "i", "eng", "v", "a", "b", "z", "d")


class Outline:
    """What the measure needs of one sentence, prepared once."""

    __slots__ = ("negated", "productions", "weights", "words")

    def __init__(
        self, tokens: Sequence[Token], tree: Tree, decay: float = DECAY, heavy_tags: tuple[str, ...] = HEAVY_TAGS
    ) -> None:
        self.words = [word for word, tag in tokens if tag != "w"]
        self.weights = [1.0 if tag.startswith(heavy_tags) else LIGHT for _, tag in tokens if tag != "w"]
        self.negated = any(denied_part(word) is not None for word in self.words)
        self.productions = Productions(tree, decay)


class PaperScore(NamedTuple):
    """The score and its parts, each from 0 to 1, and the words that were paired."""

    score: float
    semantic: float
    syntax: float
    double_negation: bool
    rows: list[int]
    columns: list[int]


def compare(
    a: Outline, b: Outline, scores: NDArray[np.floating[Any]], antonyms: NDArray[np.bool_], syntax: float | None = None
) -> PaperScore:
    """Return the mean of simSemantic, simPTree and, for a double negation, 1.

    `scores` and `antonyms` have a row for each word of `a` and a column for each word of `b`. `syntax` is simPTree,
    if the caller has it already.
    """
    # Equal totals are settled by position, so a fixed order of the sentences keeps the score symmetric.
    rows, columns = match(scores) if a.words <= b.words else match(scores.T)[::-1]
    paired = rows.tolist(), columns.tolist()
    semantic = _semantic(a, b, *paired, scores[rows, columns].tolist())
    syntax = tree_similarity(a.productions, b.productions) if syntax is None else syntax
    double = _count_opposites(a, b, antonyms) + (a.negated != b.negated) == 2
    return PaperScore((semantic + syntax + double) / (2 + double), semantic, syntax, double, *paired)


def _semantic(a: Outline, b: Outline, rows: list[int], columns: list[int], scores: list[float]) -> float:
    """Return simSemantic: the edges' mean, each at its words' mean weight. Spare words pair with virtual ones."""
    total = paired = 0.0
    for i, j, score in zip(rows, columns, scores, strict=True):
        weight = (a.weights[i] + b.weights[j]) / 2
        total += weight * score
        paired += weight
    spare = sum(a.weights) + sum(b.weights) - 2 * paired
    return (total + spare * VIRTUAL_EDGE) / (paired + spare) if rows else 0.0


def _count_opposites(a: Outline, b: Outline, antonyms: NDArray[np.bool_]) -> int:
    """Count antonym pairs across the sentences, each word once. A word that both have opposes nothing."""
    if not np.count_nonzero(antonyms):
        return 0
    own = antonyms[[word not in b.words for word in a.words]][:, [word not in a.words for word in b.words]]
    return int(own[match(own.astype(float))].sum())
