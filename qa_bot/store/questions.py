"""Writing the question log, and forgetting it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, case, delete

from qa_bot.ranking.question import MAX_QUESTION_LENGTH
from qa_bot.store.bots import Bot, Bots
from qa_bot.store.database import Database
from qa_bot.store.events import Asked, Event, Reacted
from qa_bot.store.masking import mask
from qa_bot.store.questions_tables import questions
from qa_bot.store.rows import question_key
from qa_bot.store.tables import UNSTORABLE, now
from qa_bot.store.upserts import upsert

log = questions.c
# The entry whose answer the visitor read, if any.
shown_id = case((log.chosen_id.is_not(None), log.chosen_id), (log.status == "answer", log.first_id))
confirmed_id = case((log.helpful, shown_id), (log.helpful.is_(None), log.chosen_id))
rejected_id = case((~log.helpful, shown_id), (log.refused, log.first_id))


class Questions:
    """Questions are masked on their way in, and nothing else about a visitor is kept."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def record(self, events: Sequence[Event]) -> None:
        """Store events in one transaction. Those of a deleted bot, or of one that keeps no log, are dropped."""
        bots = {bot.name: bot for bot in Bots(self._database).all() if bot.settings.log_days}
        merged: dict[tuple[int, str], dict[str, Any]] = {}
        for event in events:
            if bot := bots.get(event.bot):
                row = merged.setdefault((bot.id, event.ask_id), {"at": event.at})
                row |= _asked(event, bot) if isinstance(event, Asked) else _reacted(event)
        alike = defaultdict(list)
        for (bot_id, ask_id), row in merged.items():
            alike[tuple(sorted(row))].append(row | {"bot_id": bot_id, "ask_id": ask_id})
        with self._database.exclusive() as connection:  # two workers' batches may hold the same rows in any order
            for columns, rows in alike.items():
                upsert(connection, questions, rows, update=[name for name in columns if name != "at"])

    def expire(self) -> None:
        """Delete what is older than each bot's settings allow."""
        for bot in Bots(self._database).all():
            with self._database.write() as connection:
                connection.execute(delete(questions).where(log.bot_id == bot.id, log.at <= _horizon(bot)))


def kept(bot: Bot) -> ColumnElement[bool]:
    """Return the condition for a bot's questions. An expired one is out of sight even before it is deleted."""
    return (log.bot_id == bot.id) & (log.at > _horizon(bot)) & log.key.is_not(None)


def _horizon(bot: Bot) -> datetime:
    return now() - timedelta(days=bot.settings.log_days)


def _asked(event: Asked, bot: Bot) -> dict[str, Any]:
    # What is kept must be fit to ask again, though masking can lengthen it or leave nothing.
    text = UNSTORABLE.sub("", mask(event.question)).strip()[:MAX_QUESTION_LENGTH] or "？"
    day = event.at.astimezone(ZoneInfo(bot.settings.time_zone)).date()
    return {"day": day, "text": text, "key": question_key(text), "status": event.status, "first_id": event.entry_id}


def _reacted(event: Reacted) -> dict[str, Any]:
    columns: dict[str, dict[str, Any]] = {
        "chose": {"chosen_id": event.entry_id},
        "none_of_these": {"refused": True},
        "helpful": {"helpful": True},
        "unhelpful": {"helpful": False},
        "handoff": {"handoff": True},
    }
    return columns[event.kind]
