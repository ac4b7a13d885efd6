"""From evidence to points and confidence, by either profile."""

import json
from functools import cache
from math import exp, log
from pathlib import Path
from typing import NamedTuple

from cnsim.sentences.parts import LABELS, Part, paper_parts, total
from qa_bot.ranking.evidence import Evidence, Match

WEIGHTS = Path(__file__).with_name("weights.json")  # written by `python -m benchmarks.refit`
# Two rules stand above the fitted weights. A wording equal to the question gets the points that put it this far ahead
# of all else together: a certainty if it is verbatim, and 95% if its punctuation differs.
VERBATIM_LEAD, EXACT_LEAD = 20.0, 3.0
COUNTER_EXAMPLE_WEIGHT = -30.0

PART_LABELS = LABELS | {
    "neighbours": "比相近问法更贴切",
    "entry_search": "字词命中（问题和答案）",
    "entry_vector": "语义相近（问题和答案）",
    "covered_share": "提问要点被覆盖的比例",
    "covered_amount": "被覆盖的信息量",
    "encoded_wording": "句子编码器（问法）",
    "encoded_entry": "句子编码器（问题和答案）",
    "exact": "与已有问法相同",
    "counter_example": "接近反例",
}


class Scored(NamedTuple):
    match: Match
    parts: list[Part]
    score: float
    confidence: float


class Scores(NamedTuple):
    ranked: list[Scored]  # best first
    no_match: float | None  # the score of "no entry fits", where the profile has one


@cache
def fitted_weights(encoder: bool) -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())["encoder" if encoder else "plain"]
    return weights


def by_weights(evidence: Evidence, weights: dict[str, float]) -> Scores:
    """Add up weighted parts. Confidence is a softmax over the shortlisted entries and "no entry fits"."""
    no_match = sum([weights[name] * value for name, value in evidence.doubts.items()])
    rated = [(match, _parts(match, weights)) for match in evidence.matches]
    for match, parts in rated:
        if match.exact and not match.countered:
            rivals = exp(no_match) + sum(exp(total(theirs)) for other, theirs in rated if not other.exact)
            goal = log(rivals) + (VERBATIM_LEAD if match.verbatim else EXACT_LEAD)
            parts.append(Part("exact", 1.0, max(0.0, goal - total(parts))))
    scores = [total(parts) for _, parts in rated]
    whole = exp(no_match) + sum(map(exp, scores))
    ranked = _best_first([Scored(*it, score, exp(score) / whole) for it, score in zip(rated, scores, strict=True)])
    for match in evidence.followers:
        score = total(parts := _parts(match, weights))
        ranked.append(Scored(match, parts, score, min(exp(score) / whole, ranked[-1].confidence)))
    return Scores(ranked, no_match)


def _parts(match: Match, weights: dict[str, float]) -> list[Part]:
    parts = [Part(name, value, weights[name]) for name, value in match.values.items()]
    return [*parts, Part("counter_example", 1.0, COUNTER_EXAMPLE_WEIGHT)] if match.countered else parts


def by_paper(evidence: Evidence) -> Scores:
    """Score by Wang & He's formula, which is also the confidence. The owner's counter-examples still hold."""
    scored = []
    for match in evidence.matches:
        parts = paper_parts(match.comparison)
        if match.countered:
            parts.append(Part("counter_example", total(parts), -1.0))
        elif match.exact:
            parts.append(Part("exact", 1 - total(parts), 1.0))
        scored.append(Scored(match, parts, total(parts), min(1.0, max(0.0, total(parts)))))
    return Scores(_best_first(scored), None)


def _best_first(scored: list[Scored]) -> list[Scored]:
    return sorted(scored, key=lambda it: -round(it.score, 9))
