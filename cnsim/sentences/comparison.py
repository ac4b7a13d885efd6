"""Two sentences side by side: which words match, how alike the trees are, and where they conflict."""

from collections.abc import Sequence
from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray

from cnsim.lexicon import Lexicon
from cnsim.sentences import paper
from cnsim.sentences.conflicts import Conflict, find_conflicts
from cnsim.sentences.kernel import tree_similarity
from cnsim.sentences.matching import match
from cnsim.sentences.sentence import Sentence
from cnsim.words.scores import WordScores, score_pairs, score_words

# A pair of words scores the best of these measures, each at its discount: (name shown, measure, discount).
LAYERS = (("two-layer", "paper", 0.6), ("vector", "vector", 0.9), ("synonym", "synonym", 0.95), ("equal", "equal", 1.0))
DENIED = 0.8  # the score of antonyms under a double negation: 好人 beside 不是坏人


class Table:
    """The scores of many pairs of words, which comparisons read by flat index."""

    def __init__(self, lexicon: Lexicon, measures: WordScores) -> None:
        self.lexicon, self.measures = lexicon, measures
        self._layers = {name: getattr(measures, measure) * discount for name, measure, discount in LAYERS}
        self.best: NDArray[np.float64] = reduce(np.fmax, self._layers.values())
        self.earned: NDArray[np.float64] = self.best * ~measures.antonym

    def decider(self, cell: int) -> str:
        """Return the name of the measure that gave a pair its score."""
        score = self.best.item(cell)
        return next(name for name, layer in self._layers.items() if layer.item(cell) == score)


class Comparison:
    """Two parsed sentences, `a` beside `b`. All but the matching is worked out when first read."""

    def __init__(self, a: Sentence, b: Sentence, table: Table, cells: NDArray[np.intp]) -> None:
        self.a, self.b, self.table, self.cells = a, b, table, cells
        rows, columns = match(table.best.take(cells))
        paired = cells[rows, columns]
        places, opposed = (rows.tolist(), columns.tolist()), table.measures.antonym.take(paired)
        # Antonyms are alike enough to pair off, which is what shows the conflict, but they earn nothing.
        self.pairs: list[tuple[int, int, float]] = list(zip(*places, table.earned.take(paired).tolist(), strict=True))
        if True in opposed.tolist() and self.paper.double_negation and not self.conflicts:  # unless one is denied
            self.pairs = [(i, j, DENIED if opposed[at] else score) for at, (i, j, score) in enumerate(self.pairs)]
        self.share_of_a = sum([a.weights[i] * score for i, _, score in self.pairs]) / a.weight
        self.share_of_b = sum([b.weights[j] * score for _, j, score in self.pairs]) / b.weight

    @cached_property
    def kernel(self) -> float:
        return tree_similarity(self.a.outline.productions, self.b.outline.productions)

    @cached_property
    def conflicts(self) -> list[Conflict]:
        return find_conflicts(self.a.claims, self.b.claims, self.pairs, self.table.lexicon.antonyms)

    @cached_property
    def paper(self) -> paper.PaperScore:
        measures = self.table.measures
        scores, antonyms = measures.paper.take(self.cells), measures.antonym.take(self.cells)
        return paper.compare(self.a.outline, self.b.outline, scores, antonyms, self.kernel)

    def paper_pairs(self) -> list[tuple[int, int, float]]:
        """Return the pairs of the papers' own matching, with their scores."""
        rows, columns = self.paper.rows, self.paper.columns
        return list(zip(rows, columns, self.table.measures.paper.take(self.cells[rows, columns]).tolist(), strict=True))


def compare_against(lexicon: Lexicon, a: Sentence, others: Sequence[Sentence]) -> list[Comparison]:
    """Compare one sentence with many, scoring each pair of different words once."""
    own: dict[str, int] = {}
    theirs: dict[str, int] = {}
    rows = np.array([own.setdefault(word, len(own)) for word in a.words], np.intp)
    columns = np.array([theirs.setdefault(word, len(theirs)) for b in others for word in b.words], np.intp)
    table = Table(lexicon, score_words(lexicon, lexicon.look_up(list(own)), lexicon.look_up(list(theirs))))
    cells = rows[:, None] * len(theirs) + columns
    comparisons, start = [], 0
    for b in others:
        comparisons.append(Comparison(a, b, table, cells[:, start : (start := start + len(b.words))]))
    return comparisons


def compare_pairs(lexicon: Lexicon, pairs: Sequence[tuple[Sentence, Sentence]]) -> list[Comparison]:
    """Compare many pairs of sentences, with one pass over all their pairs of words."""
    places: dict[str, int] = {}
    left: list[int] = []
    right: list[int] = []
    for a, b in pairs:
        columns = [places.setdefault(word, len(places)) for word in b.words]
        for word in a.words:
            left += [places.setdefault(word, len(places))] * len(columns)
            right += columns
    table = Table(lexicon, score_pairs(lexicon, lexicon.look_up(list(places)), left, right))
    cells = np.arange(len(left))
    comparisons, start = [], 0
    for a, b in pairs:
        shape = len(a.words), len(b.words)
        comparisons.append(
            Comparison(a, b, table, cells[start : (start := start + shape[0] * shape[1])].reshape(shape))
        )
    return comparisons
