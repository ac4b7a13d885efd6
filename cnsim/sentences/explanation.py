"""A comparison as JSON data: the numbers that made a score, not a second calculation."""

from collections.abc import Sequence
from math import isnan
from typing import Any

from cnsim.sentences.comparison import LAYERS, Comparison, Pairs
from cnsim.sentences.conflicts import Conflict
from cnsim.sentences.sentence import Sentence


def explain(comparison: Comparison, profile: str, conflicts: Sequence[Conflict], senses: bool = True) -> dict[str, Any]:
    """Return the words, pairs, trees and conflicts. With `senses`, a pair names its words' HowNet senses too."""
    a, b, lexicon, by_paper = comparison.a, comparison.b, comparison.table.lexicon, profile == "paper"
    paired = comparison.paper_pairs() if by_paper else comparison.pairs
    pairs = _pairs(comparison, paired, by_paper)
    if senses:
        ours, theirs = a.senses(lexicon), b.senses(lexicon)
        for pair in pairs:
            pair["senses"] = [ours[pair["question"]], theirs[pair["stored"]]]
    return {
        "paper_score": comparison.paper.score,
        "hierarchy": lexicon.has_hierarchy,
        "words": {"question": _words(a, by_paper), "stored": _words(b, by_paper)},
        "pairs": pairs,
        "unmatched": {"question": _unmatched(a, paired.rows), "stored": _unmatched(b, paired.columns)},
        "trees": {"question": a.brackets, "stored": b.brackets, "kernel": comparison.kernel},
        "conflicts": [{"kind": kind, "question": ours, "stored": theirs} for kind, ours, theirs in conflicts],
    }


def _words(sentence: Sentence, by_paper: bool) -> list[dict[str, Any]]:
    if not by_paper:
        return sentence.shown
    return [word | {"weight": weight} for word, weight in zip(sentence.shown, sentence.outline.weights, strict=True)]


def _unmatched(sentence: Sentence, places: list[int]) -> list[str]:
    if len(places) == len(sentence.words):
        return []
    paired = set(places)
    return [word["word"] for at, word in enumerate(sentence.shown) if at not in paired]


def _pairs(comparison: Comparison, paired: Pairs, by_paper: bool) -> list[dict[str, Any]]:
    a, b, details = comparison.a, comparison.b, comparison.table.details[paired.cells].tolist()
    pairs = []
    for i, j, score, detail in zip(paired.rows, paired.columns, paired.scores, details, strict=True):
        layer, opposed, topic, hownet, cilin, vector = detail
        if (word := a.words[i]) == b.words[j]:
            typed = a.typed.get(word) or b.typed.get(word)
            decided_by = typed.reason if typed and a.shown[i]["word"] != b.shown[j]["word"] else "equal"
        else:
            decided_by = "antonym" if opposed else "two-layer" if by_paper else LAYERS[int(layer)][0]
        pairs.append(
            {
                "question": i,
                "stored": j,
                "score": score,
                "decided_by": decided_by,
                "topic": None if isnan(topic) else topic,
                "hownet": None if isnan(hownet) else hownet,
                "cilin": None if isnan(cilin) else cilin,
                "vector": None if isnan(vector) else vector,
            }
        )
    return pairs
