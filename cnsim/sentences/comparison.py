"""Two sentences side by side: which words match, how alike the trees are, and where they conflict."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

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


class Pairs(NamedTuple):
    """Paired words: their places in the two sentences, their scores, and their cells in the table."""

    rows: list[int]
    columns: list[int]
    scores: list[float]
    cells: NDArray[np.intp]


class Table:
    """The scores of many pairs of words, which comparisons read by flat index."""

    def __init__(self, lexicon: Lexicon, measures: WordScores) -> None:
        self.lexicon, self.measures = lexicon, measures
        self._layers = np.array([getattr(measures, measure) * discount for _, measure, discount in LAYERS])
        self.best: NDArray[np.float64] = np.fmax.reduce(self._layers)

    @cached_property
    def details(self) -> NDArray[np.float64]:
        """A row for each pair: which of LAYERS gave its score, 1 for antonyms, and topic, HowNet, CiLin and vector."""
        measures, deciders = self.measures, (self._layers == self.best).argmax(axis=0)
        columns = deciders, measures.antonym, measures.topic, measures.hownet, measures.cilin, measures.vector
        return np.array(columns).reshape(len(columns), -1).T


class Comparison:
    """Two parsed sentences, `a` beside `b`. Conflicts and the papers' score are worked out when first read."""

    def __init__(self, a: Sentence, b: Sentence, table: Table, cells: NDArray[np.intp]) -> None:
        self.a, self.b, self.table, self.cells = a, b, table, cells
        self.kernel = tree_similarity(a.outline.productions, b.outline.productions)
        rows, columns = match(table.best.take(cells))
        paired = cells[rows, columns]
        scores, opposed = table.best.take(paired), table.measures.antonym.take(paired)
        self.pairs = pairs = Pairs(rows.tolist(), columns.tolist(), scores.tolist(), paired)
        if True in opposed.tolist():
            # Antonyms are alike enough to pair off, which is what shows the conflict, but they earn nothing.
            pairs.scores[:] = np.where(opposed, 0, scores).tolist()
            if self.paper.double_negation and not self.conflicts:  # unless one is denied
                pairs.scores[:] = np.where(opposed, DENIED, scores).tolist()
        self.share_of_a, self.share_of_b = a.share(pairs.rows, pairs.scores), b.share(pairs.columns, pairs.scores)

    @cached_property
    def conflicts(self) -> list[Conflict]:
        pairs = list(zip(self.pairs.rows, self.pairs.columns, self.pairs.scores, strict=True))
        return find_conflicts(self.a.claims, self.b.claims, pairs, self.table.lexicon.antonyms)

    @cached_property
    def paper(self) -> paper.PaperScore:
        measures = self.table.measures
        scores, antonyms = measures.paper.take(self.cells), measures.antonym.take(self.cells)
        return paper.compare(self.a.outline, self.b.outline, scores, antonyms, self.kernel)

    def paper_pairs(self) -> Pairs:
        """Return the pairs of the papers' own matching."""
        cells = self.cells[self.paper.rows, self.paper.columns]
        return Pairs(self.paper.rows, self.paper.columns, self.table.measures.paper.take(cells).tolist(), cells)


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
