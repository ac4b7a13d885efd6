"""A FAQ's versions: what each changed, and going back to one."""

from dataclasses import dataclass, fields
from datetime import datetime

from sqlalchemy import Connection, select

from qa_bot.faq.entry import Entry
from qa_bot.store.bots import Bot, bot_id, read_bot
from qa_bot.store.database import Database, Query
from qa_bot.store.editing import Author, editing
from qa_bot.store.errors import NotFoundError
from qa_bot.store.paging import Page, paginate
from qa_bot.store.rows import Stored, from_json, from_row, read_entries, select_entries
from qa_bot.store.tables import changes, entries, versions


@dataclass(frozen=True, slots=True)
class Version:
    """One import, edit or rollback."""

    number: int
    at: datetime
    author: Author
    note: str
    added: int
    changed: int
    removed: int


@dataclass(frozen=True, slots=True)
class Change:
    """An added entry has no `before`, and a removed one no `after`."""

    before: Entry | None
    after: Entry | None


class History:
    """Versions count from 1. Version 0 is the empty FAQ."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def versions(self, bot: str, page: int = 1, per_page: int = 50) -> Page[Version]:
        """Return a page of versions, newest first."""
        with self._database.read() as connection:
            query = _select_versions(bot_id(connection, bot)).order_by(versions.c.number.desc())
            return paginate(connection, query, page, per_page, lambda row: Version(*row))

    def version(self, bot: str, number: int) -> Version:
        """Return one version."""
        with self._database.read() as connection:
            found = read_bot(connection, bot)
            _require(found, number, first=1)
            return Version(*connection.execute(_select_versions(found.id).where(versions.c.number == number)).one())

    def changes(self, bot: str, number: int, page: int = 1, per_page: int = 50) -> Page[Change]:
        """Return a page of what a version changed."""
        with self._database.read() as connection:
            found = read_bot(connection, bot)
            _require(found, number, first=1)
            query = _select_changes(found.id).where(changes.c.version == number).order_by(changes.c.entry_id)
            rows = paginate(connection, query, page, per_page, lambda row: (str(row.entry_id), row.before))
            ids = [id for id, _ in rows.items]
            later = _select_changes(found.id).where(changes.c.entry_id.in_(map(int, ids)))
            after = read_entries(connection, found.id, ids) | _as_of(connection, later, number)
        items = [Change(_entry(before and from_json(before)), _entry(after.get(id))) for id, before in rows.items]
        return Page(items, rows.total, rows.page, rows.pages)

    def roll_back(self, bot: str, number: int, author: Author = "admin") -> int:
        """Make the FAQ what that version left, as a new version, and return how many entries this touches."""
        with editing(self._database, bot) as edit:
            _require(edit.bot, number, first=0)
            then = _as_of(edit.connection, _select_changes(edit.bot.id), number)
            return edit.save(
                author,
                f"恢复到版本 {number}",
                put=[stored.entry for stored in then.values() if stored],
                remove=[id for id, stored in then.items() if not stored],
                samples={id for id, stored in then.items() if stored and stored.sample},
            )

    def since(self, known: Bot | None, bot: str) -> tuple[Bot, dict[str, Entry | None]]:
        """Return the bot as it is now, and the entries that differ from `known`'s: None for one that is gone.

        If `known` is None, or its origin is another, that is all of the entries.
        """
        with self._database.read() as connection:
            found = read_bot(connection, bot)
            version = known.version if known and known.origin == found.origin else 0
            touched = select(changes.c.entry_id).where(changes.c.bot_id == found.id, changes.c.version > version)
            differing: dict[str, Entry | None] = dict.fromkeys(map(str, connection.scalars(touched))) if version else {}
            rows = connection.execute(select_entries(found.id).where(entries.c.revision > version))
            return found, differing | {stored.entry.id: stored.entry for stored in map(from_row, rows)}


def _select_versions(bot: int) -> Query:
    return select(*(versions.c[field.name] for field in fields(Version))).where(versions.c.bot_id == bot)


def _select_changes(bot: int) -> Query:
    return select(changes.c.entry_id, changes.c.before).where(changes.c.bot_id == bot)


def _as_of(connection: Connection, query: Query, number: int) -> dict[str, Stored | None]:
    """Return what a version left of the entries that later ones changed: what the first such change found."""
    later = query.where(changes.c.version > number).order_by(changes.c.version.desc())
    found = {str(id): before for id, before in connection.execute(later)}
    return {id: before and from_json(before) for id, before in found.items()}


def _entry(stored: Stored | None) -> Entry | None:
    return stored.entry if stored else None


def _require(bot: Bot, number: int, first: int) -> None:
    if not first <= number <= bot.version:
        raise NotFoundError(f"没有版本 {number}。最新的版本是 {bot.version}。")
