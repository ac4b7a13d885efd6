"""A bot's entries: finding them and changing them."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import replace

from sqlalchemy import func, select

from qa_bot.faq.entry import Entry
from qa_bot.store.bots import Bot, bot_id, read_bot
from qa_bot.store.checking import checked
from qa_bot.store.database import Database
from qa_bot.store.editing import Author, Edit, editing
from qa_bot.store.errors import ConflictError, NotFoundError
from qa_bot.store.paging import Page, paginate
from qa_bot.store.rows import Stored, question_key, read_entries
from qa_bot.store.searching import State, select_ids
from qa_bot.store.tables import entries


class Entries:
    """Each method that changes something makes one version."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, bot: str, id: str) -> Stored:
        """Return an entry, whether or not it is live."""
        return _existing(self.read(bot, [id])[1], id)

    def many(self, bot: str, ids: Iterable[str]) -> list[Entry]:
        """Return those of the entries that exist, in the order asked."""
        ids = list(ids)
        _, found = self.read(bot, ids)
        return [found[id].entry for id in ids if id in found]

    def all(self, bot: str) -> list[Entry]:
        """Return the whole FAQ, oldest entry first."""
        return [stored.entry for stored in self.read(bot)[1].values()]

    def read(self, bot: str, ids: Iterable[str] | None = None) -> tuple[Bot, dict[str, Stored]]:
        """Return a bot and its entries by id, both of one version."""
        with self._database.read() as connection:
            found = read_bot(connection, bot)
            return found, read_entries(connection, found.id, ids)

    def count(self, bot: str, *, samples: bool = True) -> int:
        """Return the number of entries, with or without the unedited samples."""
        with self._database.read() as connection:
            query = select(func.count()).where(entries.c.bot_id == bot_id(connection, bot))
            return connection.execute(query if samples else query.where(~entries.c.sample)).scalar_one()

    def categories(self, bot: str) -> dict[str, int]:
        """Return the number of entries in each category, in order of first use. "" is no category."""
        with self._database.read() as connection:
            query = select(entries.c.category, func.count()).where(entries.c.bot_id == bot_id(connection, bot))
            return dict(connection.execute(query.group_by(entries.c.category).order_by(func.min(entries.c.id))).all())

    def search(
        self,
        bot: str,
        text: str = "",
        category: str | None = None,
        state: State | None = None,
        page: int = 1,
        per_page: int = 50,
    ) -> Page[Stored]:
        """Return a page of the entries that have each word of `text`: oldest first, but question before answer."""
        with self._database.read() as connection:
            found = read_bot(connection, bot)
            query = select_ids(found, text, category, state)
            ids = paginate(connection, query, page, per_page, lambda row: str(row.id))
            stored = read_entries(connection, found.id, ids.items)
        return Page([stored[id] for id in ids.items], ids.total, ids.page, ids.pages)

    def matching_ids(
        self, bot: str, text: str = "", category: str | None = None, state: State | None = None
    ) -> list[str]:
        """Return the ids on every page of a search."""
        with self._database.read() as connection:
            query = select_ids(read_bot(connection, bot), text, category, state)
            return [str(id) for id in connection.scalars(query)]

    def editing(self, bot: str) -> AbstractContextManager[Edit]:
        """Lock a bot, for a change that the methods below do not cover."""
        return editing(self._database, bot)

    def add(self, bot: str, entry: Entry, author: Author = "admin") -> Stored:
        """Store a new entry under the next free id."""
        with self.editing(bot) as edit:
            entry = checked(replace(entry, id=str(edit.bot.next_id)))
            _refuse_repeat(edit, entry)
            edit.save(author, f"新增“{entry.question}”", [entry])
            return Stored(entry, edit.version, sample=False)

    def update(self, bot: str, entry: Entry, revision: int | None = None, author: Author = "admin") -> Stored:
        """Replace the entry of that id, unless it has changed since `revision` was read."""
        with self.editing(bot) as edit:
            before = _existing(edit.read([entry.id]), entry.id)
            if revision not in (None, before.revision):
                raise ConflictError("这条问答刚被别人修改过，您的修改还没有保存。请核对最新内容后再保存。")
            entry = checked(entry)
            if question_key(entry.question) != question_key(before.entry.question):
                _refuse_repeat(edit, entry)
            changed = edit.save(author, f"修改“{entry.question}”", [entry])
            return Stored(entry, edit.version, sample=False) if changed else before

    def change(
        self, bot: str, ids: Iterable[str], edit: Callable[[Entry], Entry], note: str, author: Author = "admin"
    ) -> int:
        """Apply `edit` to each entry as it is now, and return how many it changed."""
        with self.editing(bot) as locked:
            edited = [(stored.entry, edit(stored.entry)) for stored in locked.read(ids).values()]
            return locked.save(author, note, [checked(after) for before, after in edited if after != before])

    def delete(self, bot: str, ids: Iterable[str], author: Author = "admin") -> int:
        """Delete the entries, and return how many there were."""
        with self.editing(bot) as edit:
            found = edit.read(ids)
            what = f"“{next(iter(found.values())).entry.question}”" if len(found) == 1 else f" {len(found)} 条问答"
            return edit.save(author, f"删除{what}", remove=found)


def no_such_entry() -> NotFoundError:
    """Return the error for an id that names nothing."""
    return NotFoundError("没有这条问答，它可能已被删除或停用。")


def _existing(found: dict[str, Stored], id: str) -> Stored:
    if id not in found:
        raise no_such_entry()
    return found[id]


def _refuse_repeat(edit: Edit, entry: Entry) -> None:
    same = select(entries.c.id).where(entries.c.bot_id == edit.bot.id, entries.c.key == question_key(entry.question))
    if other := edit.connection.scalar(same):
        raise ConflictError(f"已经有“{entry.question}”这个问题（编号 {other}）。请修改那一条，或换一个问法。")
