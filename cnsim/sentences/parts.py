"""A score as a sum of named parts, so that it can be shown."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from cnsim.sentences.comparison import Comparison


class Part(NamedTuple):
    """One piece of evidence, which adds `value × weight` points."""

    name: str
    value: float
    weight: float


LABELS = {
    "matching": "词语匹配",
    "question_matched": "提问被匹配的比例",
    "stored_matched": "标准问被匹配的比例",
    "tree_kernel": "句法树相似度",
    "double_negation": "双重否定",
    "conflict": "语义冲突",
}


def total(parts: list[Part]) -> float:
    return sum([value * weight for _, value, weight in parts])


def paper_parts(comparison: Comparison) -> list[Part]:
    """Return Wang & He's mean, term by term."""
    score = comparison.paper
    terms = {"matching": score.semantic, "tree_kernel": score.syntax}
    if score.double_negation:
        terms["double_negation"] = 1.0
    return [Part(name, value, 1 / len(terms)) for name, value in terms.items()]


def explain_parts(parts: list[Part], labels: Mapping[str, str] = LABELS) -> list[dict[str, Any]]:
    """Return the parts as JSON data."""
    return [
        {"name": name, "label": labels[name], "value": value, "weight": weight, "points": value * weight}
        for name, value, weight in parts
    ]
