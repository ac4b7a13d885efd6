"""What importing a file would do to a stored FAQ."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from dataclasses import replace as altered
from itertools import count

from cnsim.text import fingerprint
from qa_bot.faq.entry import Entry
from qa_bot.faq.reading import Draft, Reading, Remark, excerpt


@dataclass(frozen=True, slots=True)
class Plan:
    """The changes, in stored ids: added entries have theirs already."""

    added: tuple[Entry, ...]
    changed: tuple[tuple[Entry, Entry], ...]  # before and after
    removed: tuple[Entry, ...]
    unchanged: int
    notes: tuple[Remark, ...]


def plan_import(
    stored: Iterable[Entry], reading: Reading, *, replace: bool = False, origin: str = "", next_id: int | None = None
) -> Plan:
    """Return the changes that merge a file into the stored entries, or that replace them with it.

    `origin` is the mark that this bot writes into its exports. New entries are numbered from `next_id`.
    """
    old = {entry.id: entry for entry in stored}
    own = [bool(origin) and draft.origin == origin for draft in reading.drafts]
    by_id = {draft.id for draft, is_own in zip(reading.drafts, own, strict=True) if is_own and draft.id in old}
    ids = _match(old, reading.entries, by_id)
    fresh = map(str, count(max(map(int, old), default=0) + 1 if next_id is None else next_id))
    ids |= {entry.id: next(fresh) for entry in reading.entries if entry.id not in ids}
    outside = {} if replace or not any(draft.related for draft in reading.drafts) else _names(old.values())

    added, changed, notes = [], [], []
    for entry, draft, is_own in zip(reading.entries, reading.drafts, own, strict=True):
        related = [ids[id_] for id_ in entry.related]
        for name in draft.related:
            if target := name if is_own and not replace and name in old else outside.get(fingerprint(name)):
                related.append(target)
            else:
                notes.append(
                    Remark(draft.place, f"找不到关联问题“{excerpt(name)}”，没有关联它", excerpt(entry.question))
                )
        new = altered(
            entry, id=ids[entry.id], related=tuple(dict.fromkeys(id_ for id_ in related if id_ != ids[entry.id]))
        )
        if (before := old.get(new.id)) is None:
            added.append(new)
        elif (after := new if replace else _merged(before, new, draft, renames=entry.id in by_id)) != before:
            changed.append((before, after))
    kept = set(ids.values())
    removed = tuple(entry for entry in old.values() if entry.id not in kept) if replace else ()
    return Plan(tuple(added), tuple(changed), removed, len(ids) - len(added) - len(changed), tuple(notes))


def _names(entries: Iterable[Entry]) -> dict[str, str]:
    return {fingerprint(entry.question): entry.id for entry in entries}


def _match(old: dict[str, Entry], entries: Sequence[Entry], by_id: set[str]) -> dict[str, str]:
    """Pair the file's ids with stored ones, each once: by id, then by the question as written, then as normalised."""
    ids = {id_: id_ for id_ in by_id}
    for key in (str, fingerprint):
        taken, waiting = set(ids.values()), [entry for entry in entries if entry.id not in ids]
        free: dict[str, list[str]] = {}
        for entry in reversed(list(old.values()) if waiting else []):
            if entry.id not in taken:
                free.setdefault(key(entry.question), []).append(entry.id)
        for entry in waiting if free else []:
            if found := free.get(key(entry.question)):
                ids[entry.id] = found.pop()
    return ids


def _merged(old: Entry, new: Entry, draft: Draft, renames: bool) -> Entry:
    """Take what the file says; keep what it leaves unsaid, and all that the owner has added to the lists."""
    question = new.question if renames else old.question
    # If the owner has already chosen among the file's answers, the choice stands.
    answer = old.answer if old.answer in new.other_answers and not renames else new.answer
    given = (new.answer, *new.other_answers)
    first, last = new.valid_from or old.valid_from, new.valid_until or old.valid_until
    if first and last and first > last:  # the file's one date contradicts the other, stored one
        first, last = new.valid_from, new.valid_until
    return Entry(
        id=old.id,
        question=question,
        answer=answer,
        similar=_union(old.similar, new.similar, but=(question, *old.counter_examples)),
        counter_examples=_union(old.counter_examples, new.counter_examples),
        other_answers=tuple(other for other in _union(old.other_answers, given) if other != answer),
        category=new.category or old.category,
        related=_union(old.related, new.related),
        enabled=old.enabled if draft.enabled is None else new.enabled,
        valid_from=first,
        valid_until=last,
    )


def _union(old: tuple[str, ...], new: Iterable[str], but: Iterable[str] = ()) -> tuple[str, ...]:
    present = {*old, *but}
    return old + tuple(value for value in new if value not in present)
