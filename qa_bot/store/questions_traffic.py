"""Reading the question log: what was asked, and how it went."""

import time
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import starmap

from sqlalchemy import ColumnElement, case, func, select

from qa_bot.store.bots import read_bot
from qa_bot.store.database import Database
from qa_bot.store.questions import confirmed_id, kept, log, rejected_id, shown_id

LATEST = 5000  # questions that count as recent
POPULAR_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Day:
    """One day's questions, by outcome, and the clicks on their replies."""

    day: date
    answered: int = 0
    suggested: int = 0
    missed: int = 0
    helpful: int = 0
    unhelpful: int = 0
    handoffs: int = 0

    @property
    def asked(self) -> int:
        return self.answered + self.suggested + self.missed

    @property
    def rated(self) -> int:
        return self.helpful + self.unhelpful


@dataclass(frozen=True, slots=True)
class Use:
    """How often an entry's answer was read, and how it was rated."""

    entry_id: str
    shown: int
    helpful: int
    unhelpful: int


@dataclass(frozen=True, slots=True)
class Verdict:
    """An entry that a visitor confirmed for a wording, one that a visitor turned down, or both."""

    text: str
    confirmed_id: str | None
    rejected_id: str | None


class Traffic:
    """Only questions that have not expired count."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._popular = lru_cache(maxsize=256)(self._read_popular)

    def days(self, bot: str, since: date) -> list[Day]:
        """Return the days on which something was asked, in order."""
        outcomes = [_count(log.status == status) for status in ("answer", "suggest", "none")]
        query = select(log.day, *outcomes, _count(log.helpful), _count(~log.helpful), _count(log.handoff))
        with self._database.read() as connection:
            query = query.where(kept(read_bot(connection, bot)), log.day >= since)
            return list(starmap(Day, connection.execute(query.group_by(log.day).order_by(log.day))))

    def uses(self, bot: str, since: date) -> list[Use]:
        """Return the entries that were read, the most read first."""
        with self._database.read() as connection:
            mine = kept(read_bot(connection, bot))
            read = select(shown_id.label("id"), log.helpful).where(mine, log.day >= since).subquery().c
            query = select(read.id, func.count(), _count(read.helpful), _count(~read.helpful))
            query = query.where(read.id.is_not(None)).group_by(read.id).order_by(func.count().desc(), read.id)
            return [Use(*row) for row in connection.execute(query)]

    def most_asked(self, bot: str) -> list[str]:
        """Return the ids of the entries read most of late. Every chat opens with them, so they may be a minute old."""
        return self._popular(bot, int(time.monotonic() // POPULAR_SECONDS))

    def recent(self, bot: str, limit: int) -> list[tuple[str, int]]:
        """Return recent wordings, each with the times that it was asked, the commonest first."""
        with self._database.read() as connection:
            latest = select(log.key, log.text, log.at).where(kept(read_bot(connection, bot)))
            rows = latest.order_by(log.at.desc()).limit(LATEST).subquery().c
            query = select(func.min(rows.text), func.count()).group_by(rows.key)
            query = query.order_by(func.count().desc(), func.max(rows.at).desc()).limit(limit)
            return [(text, times) for text, times in connection.execute(query)]

    def verdicts(self, bot: str, limit: int) -> list[Verdict]:
        """Return the latest verdict on each wording that has one, the latest first."""
        judged = confirmed_id.is_not(None) | rejected_id.is_not(None)
        query = select(log.key, log.text, confirmed_id, rejected_id).order_by(log.at.desc()).limit(LATEST)
        latest: dict[str, Verdict] = {}
        with self._database.read() as connection:
            for key, *verdict in connection.execute(query.where(kept(read_bot(connection, bot)), judged)):
                latest.setdefault(key, Verdict(*verdict))
        return list(latest.values())[:limit]

    def _read_popular(self, bot: str, _minute: int) -> list[str]:
        with self._database.read() as connection:
            latest = select(shown_id.label("id")).where(kept(read_bot(connection, bot)))
            id = latest.order_by(log.at.desc()).limit(LATEST).subquery().c.id
            query = select(id).where(id.is_not(None)).group_by(id).order_by(func.count().desc(), id)
            return list(connection.scalars(query.limit(100)))


def _count(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count(case((condition, 1)))
