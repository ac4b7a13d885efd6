"""The logged questions that the bot did not answer, or not to the visitor's liking."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import case, func, select, update

from qa_bot.store.bots import bot_id, read_bot
from qa_bot.store.database import Database
from qa_bot.store.dismissals import select_dismissed
from qa_bot.store.questions import kept, log, rejected_id, shown_id
from qa_bot.store.questions_tables import questions
from qa_bot.store.rows import batches


@dataclass(frozen=True, slots=True)
class Miss:
    """One wording, over all the times that it was asked in vain."""

    key: str
    text: str
    times: int
    last_at: datetime
    complaints: int  # "none of these" and "no use"
    handoffs: int
    rejected_id: str | None  # an entry that a visitor turned down for it, or asked for a person after
    chosen_id: str | None  # an entry that a visitor chose for it


class Misses:
    """A miss waits until it is settled or dismissed."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def waiting(self, bot: str, limit: int) -> tuple[list[Miss], int]:
        """Return the wordings asked most often, the latest first among equals, and how many wait in all."""
        times, last_at = func.count(), func.max(log.at)
        columns = (
            func.min(log.text),
            times,
            last_at,
            func.count(case((log.refused | ~log.helpful, 1))),
            func.count(case((log.handoff, 1))),
            func.max(func.coalesce(rejected_id, case((log.handoff, shown_id)))),
            func.max(case((log.helpful.is_not(False), log.chosen_id))),
        )
        missed = ~log.handled & ((log.status != "answer") | ~log.helpful | log.refused | log.handoff)
        with self._database.read() as connection:
            found = read_bot(connection, bot)
            query = select(log.key, *columns, func.count().over()).where(kept(found), missed)
            query = query.where(log.key.not_in(select_dismissed(found.id, "inbox"))).group_by(log.key)
            rows = connection.execute(query.order_by(times.desc(), last_at.desc(), log.key).limit(limit)).all()
        return [Miss(*row[:-1]) for row in rows], rows[0][-1] if rows else 0

    def texts(self, bot: str, keys: Sequence[str]) -> list[str]:
        """Return the wordings of those keys that are still in the log, in the order asked."""
        with self._database.read() as connection:
            query = select(log.key, func.min(log.text)).where(kept(read_bot(connection, bot))).group_by(log.key)
            found = {
                key: text for some in batches(keys) for key, text in connection.execute(query.where(log.key.in_(some)))
            }
        return [found[key] for key in keys if key in found]

    def settle(self, bot: str, keys: Sequence[str]) -> None:
        """Take wordings out of the inbox. One that is missed again comes back."""
        with self._database.exclusive() as connection:  # takes turns with `Questions.record`
            query = update(questions).where(log.bot_id == bot_id(connection, bot)).values(handled=True)
            for some in batches(keys):
                connection.execute(query.where(log.key.in_(some)))
