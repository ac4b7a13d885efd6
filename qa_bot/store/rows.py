"""Entries as the database holds them: rows of `entries`, and JSON in `changes`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from datetime import date
from hashlib import blake2b
from typing import Any, TypeVar

from sqlalchemy import Connection, select

from cnsim.text import fingerprint
from qa_bot.faq.entry import Entry
from qa_bot.store.database import AnyRow, Query
from qa_bot.store.tables import entries

T = TypeVar("T")

FIELDS = [field.name for field in fields(Entry)]


@dataclass(frozen=True, slots=True)
class Stored:
    """An entry, the version that last changed it, and whether it is an unedited sample."""

    entry: Entry
    revision: int
    sample: bool


def select_entries(bot_id: int) -> Query:
    """Return the query for a bot's entries, whose rows `from_row` reads."""
    columns = [entries.c[name] for name in ("revision", "sample", *FIELDS)]
    return select(*columns).where(entries.c.bot_id == bot_id)


def from_row(row: AnyRow) -> Stored:
    """Read a row of `select_entries`."""
    revision, sample, number, *rest = row
    return Stored(Entry(str(number), *rest), revision, sample)


def read_entries(connection: Connection, bot_id: int, ids: Iterable[str] | None = None) -> dict[str, Stored]:
    """Return a bot's entries by id: all in order, or those of `ids` that exist."""
    query = select_entries(bot_id).order_by(entries.c.id)
    queries = [query] if ids is None else [query.where(entries.c.id.in_(some)) for some in batches(numbers(ids))]
    return {stored.entry.id: stored for query in queries for stored in map(from_row, connection.execute(query))}


def to_row(entry: Entry) -> dict[str, Any]:
    """Return the columns that follow from an entry."""
    derived = {"id": int(entry.id), "key": question_key(entry.question), "flagged": bool(entry.other_answers)}
    return _fields(entry) | derived


def to_json(stored: Stored) -> dict[str, Any]:
    """Return what `changes` keeps of an entry."""
    return _fields(stored.entry) | {"revision": stored.revision, "sample": stored.sample}


def from_json(data: dict[str, Any]) -> Stored:
    """Undo `to_json` and a trip through JSON."""
    values: dict[str, Any] = {name: tuple(data[name]) if type(data[name]) is list else data[name] for name in FIELDS}
    values |= {name: data[name] and date.fromisoformat(data[name]) for name in ("valid_from", "valid_until")}
    return Stored(Entry(**values), data["revision"], data["sample"])


def question_key(question: str) -> str:
    """Return a short text that is equal for the same question, however it is punctuated."""
    return blake2b(fingerprint(question).encode(), digest_size=8).hexdigest()


def numbers(ids: Iterable[str]) -> list[int]:
    """Return the ids that an entry could have, as the database's integers."""
    return sorted({int(id) for id in ids if re.fullmatch("[1-9][0-9]{0,8}", id)})


def batches(items: Sequence[T], size: int = 5000) -> Iterator[Sequence[T]]:
    """Cut a list into pieces that fit in one statement."""
    return (items[start : start + size] for start in range(0, len(items), size))


def _fields(entry: Entry) -> dict[str, Any]:
    return {name: getattr(entry, name) for name in FIELDS}
