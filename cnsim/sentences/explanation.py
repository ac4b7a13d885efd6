"""A comparison as JSON data: the numbers that made a score, not a second calculation."""

from collections.abc import Sequence
from math import isnan
from typing import Any

from cnsim.sentences.comparison import Comparison
from cnsim.sentences.conflicts import Conflict
from cnsim.sentences.sentence import Sentence


def explain(comparison: Comparison, profile: str, conflicts: Sequence[Conflict], senses: bool = True) -> dict[str, Any]:
    """Return the words, pairs, trees and conflicts. With `senses`, a pair names its words' HowNet senses too."""
    a, b, lexicon, by_paper = comparison.a, comparison.b, comparison.table.lexicon, profile == "paper"
    pairs = _pairs(comparison, by_paper)
    if senses:
        ours, theirs = a.senses(lexicon), b.senses(lexicon)
        for pair in pairs:
            pair["senses"] = [ours[pair["question"]], theirs[pair["stored"]]]
    words = {"question": _words(a, by_paper), "stored": _words(b, by_paper)}
    paired = {side: {pair[side] for pair in pairs} for side in words}
    return {
        "paper_score": comparison.paper.score,
        "hierarchy": lexicon.has_hierarchy,
        "words": words,
        "pairs": pairs,
        "unmatched": {
            side: [word["word"] for at, word in enumerate(own) if at not in paired[side]] for side, own in words.items()
        },
        "trees": {"question": a.brackets, "stored": b.brackets, "kernel": comparison.kernel},
        "conflicts": [{"kind": kind, "question": ours, "stored": theirs} for kind, ours, theirs in conflicts],
    }


def _words(sentence: Sentence, by_paper: bool) -> list[dict[str, Any]]:
    if not by_paper:
        return sentence.shown
    return [word | {"weight": weight} for word, weight in zip(sentence.shown, sentence.outline.weights, strict=True)]


def _pairs(comparison: Comparison, by_paper: bool) -> list[dict[str, Any]]:
    a, b, table, measures = comparison.a, comparison.b, comparison.table, comparison.table.measures
    shown = {"topic": measures.topic, "hownet": measures.hownet, "cilin": measures.cilin, "vector": measures.vector}
    pairs = []
    for i, j, score in comparison.paper_pairs() if by_paper else comparison.pairs:
        cell, word = comparison.cells.item(i, j), a.words[i]
        if word == b.words[j]:
            typed = a.typed.get(word) or b.typed.get(word)
            decided_by = typed.reason if typed and a.shown[i]["word"] != b.shown[j]["word"] else "equal"
        elif measures.antonym.item(cell):
            decided_by = "antonym"
        else:
            decided_by = "two-layer" if by_paper else table.decider(cell)
        pair = {"question": i, "stored": j, "score": score, "decided_by": decided_by}
        for name, scores in shown.items():
            pair[name] = None if isnan(value := scores.item(cell)) else value
        pairs.append(pair)
    return pairs
