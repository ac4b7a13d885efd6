"""The query behind the owner's list of entries."""

from typing import Any, Literal

from sqlalchemy import ColumnElement, and_, case, or_, select, type_coerce

from qa_bot.store.bots import Bot
from qa_bot.store.database import Query
from qa_bot.store.tables import Prose, entries

State = Literal["enabled", "disabled", "expired", "flagged"]  # "expired" is also one that is not valid yet
MAX_WORDS = 8
MAX_LENGTH = 200


def select_ids(bot: Bot, text: str, category: str | None, state: State | None) -> Query:
    """Return the ordered query for the ids of the entries that match."""
    query = select(entries.c.id).where(entries.c.bot_id == bot.id)
    if words := text[:MAX_LENGTH].split()[:MAX_WORDS]:
        wordings = [entries.c.question, type_coerce(entries.c.similar, Prose)]
        query = query.where(_hold(words, [*wordings, entries.c.answer]))
        query = query.order_by(case((_hold(words, wordings), 0), else_=1))
    if category is not None:
        query = query.where(entries.c.category == category)
    if state:
        today = bot.settings.today()
        states = {
            "enabled": entries.c.enabled,
            "disabled": ~entries.c.enabled,
            "expired": or_(entries.c.valid_until < today, entries.c.valid_from > today),
            "flagged": entries.c.flagged,
        }
        query = query.where(states[state])
    return query.order_by(entries.c.id)


def _hold(words: list[str], columns: list[ColumnElement[Any]]) -> ColumnElement[bool]:
    return and_(*(or_(*(_contains(column, word) for column in columns)) for word in words))


def _contains(column: ColumnElement[Any], word: str) -> ColumnElement[bool]:
    # Lowering every row doubles the time, and Chinese has no case.
    return (column.contains if word.lower() == word.upper() else column.icontains)(word, autoescape=True)
