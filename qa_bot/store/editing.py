"""The one way in which a FAQ changes: a transaction that makes a new version."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, delete, insert, update

from qa_bot.faq.entry import Entry
from qa_bot.store.bots import Bot, read_bot
from qa_bot.store.database import Database
from qa_bot.store.rows import Stored, batches, numbers, read_entries, to_json, to_row
from qa_bot.store.tables import bots, changes, entries, versions

Author = Literal["admin", "api", "cli", "system"]


@dataclass(frozen=True, slots=True)
class Edit:
    """A bot that nobody else can change until the transaction ends."""

    connection: Connection
    bot: Bot

    def read(self, ids: Iterable[str] | None = None) -> dict[str, Stored]:
        """Return all entries by id, or those of `ids` that exist."""
        return read_entries(self.connection, self.bot.id, ids)

    def save(
        self,
        author: Author,
        note: str,
        put: Sequence[Entry] = (),
        remove: Iterable[str] = (),
        samples: Collection[str] = (),
    ) -> int:
        """Write the next version, once, and return how many entries it touches. With none, there is no version.

        `put` adds or replaces entries by id, and `samples` names those among them that are unedited samples.
        """
        remove = set(remove)
        before = self.read(remove | {entry.id for entry in put if int(entry.id) < self.bot.next_id})
        put = [entry for entry in put if entry.id not in before or before[entry.id].entry != entry]
        touched = [entry.id for entry in put] + [id for id in before if id in remove]
        if not touched:
            return 0
        self._replace_rows([id for id in touched if id in before], put, samples)
        self._record_changes(touched, before)
        added = sum(entry.id not in before for entry in put)
        counts = {"added": added, "changed": len(put) - added, "removed": len(touched) - len(put)}
        self.connection.execute(
            insert(versions).values(bot_id=self.bot.id, number=self.version, author=author, note=note, **counts)
        )
        next_id = max(self.bot.next_id, max(map(int, touched)) + 1)
        self.connection.execute(
            update(bots).where(bots.c.id == self.bot.id).values(version=self.version, next_id=next_id)
        )
        return len(touched)

    @property
    def version(self) -> int:
        """The number of the version that this edit makes."""
        return self.bot.version + 1

    def _replace_rows(self, old: Sequence[str], new: Sequence[Entry], samples: Collection[str]) -> None:
        for ids in batches(numbers(old)):
            self.connection.execute(delete(entries).where(entries.c.bot_id == self.bot.id, entries.c.id.in_(ids)))
        common = {"bot_id": self.bot.id, "revision": self.version}
        for batch in batches(new):
            rows = [to_row(entry) | common | {"sample": entry.id in samples} for entry in batch]
            self.connection.execute(insert(entries), rows)

    def _record_changes(self, touched: Sequence[str], before: dict[str, Stored]) -> None:
        common = {"bot_id": self.bot.id, "version": self.version}
        for ids in batches(touched):
            rows = [
                common | {"entry_id": int(id), "before": to_json(before[id]) if id in before else None} for id in ids
            ]
            self.connection.execute(insert(changes), rows)


@contextmanager
def editing(database: Database, bot: str) -> Iterator[Edit]:
    """Lock a bot for the block. What the block saved is on disk when it ends, and gone if it raises."""
    with database.write() as connection:
        yield Edit(connection, read_bot(connection, bot, lock=True))
