"""The numbers that speak for and against each shortlisted entry."""

from dataclasses import dataclass
from math import log

import numpy as np

from cnsim.sentences.comparison import Comparison, compare_against
from cnsim.sentences.conflicts import Conflict
from cnsim.sentences.sentence import parse
from cnsim.text import normalise
from qa_bot.faq.entry import Entry
from qa_bot.ranking.documents import Coverage
from qa_bot.ranking.index import Index
from qa_bot.ranking.objections import COUNTER_EXAMPLE, conflicts, counter_example
from qa_bot.ranking.shortlist import shortlist
from qa_bot.ranking.terms import Floats
from qa_bot.ranking.tuning import Profile

# How many entries contend for first place. More are compared only to fill a longer list.
SHORTLIST: dict[Profile, int] = {"default": 5, "paper": 50}
FEW = 10  # below this many entries, fewer rivals no longer make a chance likeness less likely


@dataclass(frozen=True, slots=True)
class Match:
    """An entry beside the question."""

    entry: Entry
    wording: str
    exact: bool  # it has the question's words, though maybe not its punctuation
    verbatim: bool
    comparison: Comparison
    conflicts: list[Conflict]
    values: dict[str, float]  # by the name of a part of the score

    @property
    def countered(self) -> bool:
        return bool(self.conflicts) and self.conflicts[-1].kind == COUNTER_EXAMPLE


@dataclass(frozen=True, slots=True)
class Evidence:
    matches: list[Match]
    doubts: dict[str, float]  # the values of the parts that speak for "no entry fits"


def gather(index: Index, question: str, hidden: frozenset[str], profile: Profile = "default", top: int = 1) -> Evidence:
    """Shortlist entries for a question, and compare it with each one's nearest wording."""
    if len(index.numbers(hidden)[0]) == len(index.entries):
        return Evidence([], {})
    equal = index.equal_to(question)
    message = index.read(question, mend=profile == "default" and not equal)
    if not (message.words or equal):
        return Evidence([], {})
    summands = index.lexicon.vectors.summands(message.words)
    entries, rows, columns = shortlist(index, message, summands, equal, hidden, max(top, SHORTLIST[profile]))
    coverage, fullness = index.documents.cover(message.words, summands, entries), index.documents.fullness
    familiarity = coverage.nearness[:, : SHORTLIST[profile]].max(1)
    columns |= _covering(coverage, familiarity, fullness)

    stored = [index.stored(index.wordings[row]) for row in rows.tolist()]
    parse(index.parser, [message, *stored])
    table = zip(*[column.tolist() for column in columns.values()], strict=True)
    matches = []
    for row, comparison, numbers in zip(
        rows.tolist(), compare_against(index.lexicon, message, stored), table, strict=True
    ):
        entry, wording, exact = index.entries[index.owners.item(row)], index.wordings[row], row in equal
        verbatim = exact and normalise(wording) == normalise(question)
        found = [] if exact or profile == "paper" else conflicts(index, entry, comparison)
        countered = counter_example(index, entry, question, comparison)
        values = dict(zip(columns, numbers, strict=True)) | {
            "question_matched": comparison.share_of_a,
            "stored_matched": comparison.share_of_b,
            "tree_kernel": comparison.kernel,
            # The more of two sentences is the same, the surer it is that the difference matters.
            "conflict": comparison.share_of_a * comparison.share_of_b if found else 0.0,
        }
        matches.append(Match(entry, wording, exact, verbatim, comparison, found + countered, values))
    familiar = coverage.weights @ familiarity / (coverage.weights.sum() or 1)
    size = log(len(index.entries) + FEW) / 5
    return Evidence(matches, {"prior": 1.0, "size": size, "fullness": fullness, "familiar": float(familiar)})


def _covering(coverage: Coverage, familiarity: Floats, fullness: float) -> dict[str, Floats]:
    """Return, for each entry, how much of the message it holds, and the weightiest thing that it lacks."""
    nearness, weights = coverage
    telling = weights * familiarity  # a word that no entry comes near tells none of them apart
    return {
        "covered_share": telling @ nearness / (telling.sum() or 1),
        "covered_amount": np.log1p(weights @ nearness) * fullness,
        "missing_word": (weights[:, None] * (1 - nearness)).max(0, initial=0),
    }
