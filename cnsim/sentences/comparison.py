"""Two sentences side by side: which words match, how alike the trees are, and where they conflict."""

from collections.abc import Sequence
from functools import cached_property
from math import isnan
from typing import Any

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


class Table:
    """The scores of many pairs of words, which comparisons read by flat index."""

    def __init__(self, lexicon: Lexicon, measures: WordScores) -> None:
        self.lexicon, self.measures = lexicon, measures
        self.layers = np.fmax([getattr(measures, measure).ravel() * discount for _, measure, discount in LAYERS], 0)
        self.best: NDArray[np.float64] = self.layers.max(0)


class Comparison:
    """Sentence `a` beside sentence `b`. All but the matching is worked out when first read, and needs their trees."""

    def __init__(self, a: Sentence, b: Sentence, table: Table, cells: NDArray[np.intp]) -> None:
        self.a, self.b, self._table, self._cells = a, b, table, cells
        scores = table.best.take(cells)
        rows, columns = match(scores)
        # Antonyms are alike enough to pair off, which is what shows the conflict, but they earn nothing.
        paired = cells[rows, columns]
        earned = table.best.take(paired) * ~table.measures.antonym.take(paired)
        self.pairs: list[tuple[int, int, float]] = list(zip(rows.tolist(), columns.tolist(), earned.tolist()))  # noqa: B905
        self.share_of_a = sum([a.weights[i] * score for i, _, score in self.pairs]) / a.weight
        self.share_of_b = sum([b.weights[j] * score for _, j, score in self.pairs]) / b.weight

    @cached_property
    def kernel(self) -> float:
        return tree_similarity(self.a.outline.productions, self.b.outline.productions)

    @cached_property
    def conflicts(self) -> list[Conflict]:
        return find_conflicts(self.a.claims, self.b.claims, self.pairs, self._table.lexicon.antonyms)

    @cached_property
    def paper(self) -> paper.PaperScore:
        measures = self._table.measures
        scores, antonyms = measures.paper.take(self._cells), measures.antonym.take(self._cells)
        return paper.compare(self.a.outline, self.b.outline, scores, antonyms)

    def explain(self, profile: str, conflicts: Sequence[Conflict], senses: bool = True) -> dict[str, Any]:
        """Return the words, pairs, trees and conflicts that the profile's score was made from, as JSON data.

        With `senses`, each pair also names the HowNet senses that its words have in their sentences.
        """
        by_paper = profile == "paper"
        if by_paper:
            scores = self._table.measures.paper.take(self._cells[self.paper.rows, self.paper.columns]).tolist()
            pairs = list(zip(self.paper.rows, self.paper.columns, scores, strict=True))
        else:
            pairs = self.pairs
        shown = [self._pair(*pair, by_paper) for pair in pairs]
        if senses:
            ours, theirs = self.a.senses(self._table.lexicon), self.b.senses(self._table.lexicon)
            for pair, (i, j, _) in zip(shown, pairs, strict=True):
                pair["senses"] = [ours[i], theirs[j]]
        sides = {"question": self.a, "stored": self.b}
        paired = {"question": {i for i, _, _ in pairs}, "stored": {j for _, j, _ in pairs}}
        return {
            "paper_score": self.paper.score,
            "hierarchy": self._table.lexicon.has_hierarchy,
            "words": {name: _words(side, by_paper) for name, side in sides.items()},
            "pairs": shown,
            "unmatched": {
                name: [side.shown(word) for at, word in enumerate(side.words) if at not in paired[name]]
                for name, side in sides.items()
            },
            "trees": {"question": self.a.tree.as_list(), "stored": self.b.tree.as_list(), "kernel": self.kernel},
            "conflicts": [{"kind": kind, "question": a, "stored": b} for kind, a, b in conflicts],
        }

    def _pair(self, i: int, j: int, score: float, by_paper: bool) -> dict[str, Any]:
        cell, measures = self._cells.item(i, j), self._table.measures
        a, b = self.a.words[i], self.b.words[j]
        if a == b:
            typed = self.a.typed.get(a) or self.b.typed.get(b)
            decided_by = typed.reason if typed and self.a.shown(a) != self.b.shown(b) else "equal"
        elif measures.antonym.item(cell):
            decided_by = "antonym"
        else:
            decided_by = "two-layer" if by_paper else LAYERS[self._table.layers[:, cell].argmax()][0]
        pair = {"question": i, "stored": j, "score": score, "decided_by": decided_by}
        for name in ("topic", "hownet", "cilin", "vector"):
            value = getattr(measures, name).item(cell)
            pair[name] = None if isnan(value) else value
        return pair


def _words(sentence: Sentence, by_paper: bool) -> list[dict[str, Any]]:
    tokens = [token for token in sentence.tokens if token.tag != "w"]
    weighted = zip(tokens, sentence.outline.weights if by_paper else sentence.weights, strict=True)
    return [{"word": sentence.shown(word), "tag": tag, "weight": weight} for (word, tag), weight in weighted]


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
