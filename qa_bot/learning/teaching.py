"""The edits with which an owner mends an entry."""

from collections.abc import Collection
from dataclasses import replace

from qa_bot.faq.entry import Entry


def with_similar(entry: Entry, questions: Collection[str]) -> Entry:
    """Return the entry with these as similar questions."""
    entry = without(entry, questions)
    return replace(entry, similar=(*entry.similar, *questions))


def with_counter_examples(entry: Entry, questions: Collection[str]) -> Entry:
    """Return the entry with these as counter-examples."""
    entry = without(entry, questions)
    return replace(entry, counter_examples=(*entry.counter_examples, *questions))


def without(entry: Entry, questions: Collection[str]) -> Entry:
    """Return the entry with these neither as similar questions nor as counter-examples."""
    return replace(
        entry,
        similar=tuple(text for text in entry.similar if text not in questions),
        counter_examples=tuple(text for text in entry.counter_examples if text not in questions),
    )


def merged(kept: Entry, other: Entry) -> Entry:
    """Return `kept`, with its own answer, made to answer the other entry's questions too."""
    entry = with_similar(kept, other.wordings)
    counter_examples = (text for text in other.counter_examples if text not in entry.wordings)
    related = tuple(id for id in (*entry.related, *other.related) if id != other.id)
    return replace(entry, counter_examples=(*entry.counter_examples, *counter_examples), related=related)
