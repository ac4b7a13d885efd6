"""The numbers that speak for and against each shortlisted entry."""

from dataclasses import dataclass, field
from math import log

from cnsim.sentences.comparison import Comparison, compare_against
from cnsim.sentences.conflicts import Conflict
from cnsim.sentences.sentence import parse
from cnsim.text import normalise
from qa_bot.cohort import keep_step
from qa_bot.faq.entry import Entry
from qa_bot.ranking.index import Index, Message
from qa_bot.ranking.objections import COUNTER_EXAMPLE, conflicts, counter_example
from qa_bot.ranking.shortlist import Lead, shortlist
from qa_bot.ranking.tuning import Profile

SHORTLIST: dict[Profile, int] = {"default": 3, "paper": 50}  # entries that contend for first place
FEW = 100  # entries: below about this many, a smaller FAQ no longer makes a chance likeness less likely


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
    matches: list[Match] = field(default_factory=list)
    followers: list[Match] = field(default_factory=list)  # they only fill a long list, and never change its start
    doubts: dict[str, float] = field(default_factory=dict)  # the values of the parts of "no entry fits"


def gather(index: Index, question: str, hidden: frozenset[str], profile: Profile = "default", top: int = 1) -> Evidence:
    """Shortlist entries for a question, and compare it with each one's nearest wording."""
    keep_step()
    message, size = index.read(question, mend=profile == "default"), SHORTLIST[profile]
    leads, familiar = shortlist(index, message, hidden, max(top, size))
    if not leads:
        return Evidence()
    matches = _compare(index, message, leads[:size], profile)
    followers = _compare(index, message, leads[size:], profile) if leads[size:] else []
    doubts = {
        "prior": 1.0,
        "size": log(len(index.entries) + FEW) / 5,
        "fullness": index.documents.fullness,
        # One entry's covering the message tells less if the others do too, for then the FAQ only shares its topic.
        "familiar": familiar,
    }
    return Evidence(matches, followers, doubts)


def _compare(index: Index, message: Message, leads: list[Lead], profile: Profile) -> list[Match]:
    keep_step()
    stored = [index.stored(index.wordings[lead.row]) for lead in leads]
    parse(index.parser, [message.sentence, *stored])
    keep_step()
    comparisons = compare_against(index.lexicon, message.sentence, stored)
    keep_step()
    matches = []
    for lead, comparison in zip(leads, comparisons, strict=True):
        entry, wording, exact = index.entries[lead.entry], index.wordings[lead.row], lead.row in message.equal
        found = [] if exact or profile == "paper" else conflicts(index, entry, comparison)
        values = lead.values | {
            "question_matched": comparison.share_of_a,
            "stored_matched": comparison.share_of_b,
            "tree_kernel": comparison.kernel,
            # The more of two sentences is the same, the surer it is that the difference matters.
            "conflict": comparison.share_of_a * comparison.share_of_b if found else 0.0,
        }
        found += counter_example(index, entry, message.text, comparison)
        verbatim = exact and normalise(wording) == message.text
        matches.append(Match(entry, wording, exact, verbatim, comparison, found, values))
    return matches
