"""What speaks against an entry: conflicts with its wording, and the owner's counter-examples."""

from typing import Final

from cnsim.sentences.comparison import Comparison, compare_against
from cnsim.sentences.conflicts import Conflict
from cnsim.sentences.sentence import Sentence, parse
from cnsim.text import fingerprint, normalise
from qa_bot.faq.entry import Entry
from qa_bot.ranking.index import Index

COUNTER_EXAMPLE: Final = "counter-example"
NEAR = 0.5  # the share of words that a counter-example must match, at least
CONSULTED = 20  # of an entry's wordings, to see whether they agree on a name or a number


def conflicts(index: Index, entry: Entry, comparison: Comparison) -> list[Conflict]:
    """Return the conflicts that hold for the whole entry, not only for the wording that was compared."""
    return [conflict for conflict in comparison.conflicts if not _is_waived(index, entry, conflict)]


def _is_waived(index: Index, entry: Entry, conflict: Conflict) -> bool:
    """A name or number does not matter to an entry whose wordings vary it, nor a name that its answer mentions."""
    if conflict.kind not in ("name", "number"):
        return False
    wordings = entry.wordings[:CONSULTED]
    holders = sum(conflict.b in "".join(index.stored(wording).words) for wording in wordings)
    return 0 < 2 * holders <= len(wordings) or (conflict.kind == "name" and conflict.a in normalise(entry.answer))


def counter_example(index: Index, entry: Entry, question: str, comparison: Comparison) -> list[Conflict]:
    """Return the counter-example, if any, that the question is closer to than to the entry's own wording."""
    if not entry.counter_examples:
        return []
    if same := [text for text in entry.counter_examples if fingerprint(text) == fingerprint(question)]:
        return [Conflict(COUNTER_EXAMPLE, question, same[0])]
    nearest = max(entry.counter_examples, key=lambda text: _overlap(comparison.a, index.stored(text)))
    parse(index.parser, [example := index.stored(nearest)])
    (other,) = compare_against(index.lexicon, comparison.a, [example])
    closer = _share(other) > max(_share(comparison), NEAR) and not other.conflicts
    return [Conflict(COUNTER_EXAMPLE, question, nearest)] if closer else []


def _overlap(a: Sentence, b: Sentence) -> float:
    ours, theirs = set(a.text), set(b.text)
    return len(ours & theirs) / (len(ours | theirs) or 1)


def _share(comparison: Comparison) -> float:
    return (comparison.share_of_a + comparison.share_of_b) / 2
