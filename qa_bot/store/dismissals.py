"""What the owner does not want to see again."""

from collections.abc import Iterable
from typing import Literal

from sqlalchemy import delete, select

from qa_bot.store.bots import bot_id
from qa_bot.store.database import Database, Query
from qa_bot.store.questions_tables import dismissals
from qa_bot.store.upserts import upsert

Place = Literal["inbox", "health"]


class Dismissals:
    """Each page has keys of its own."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, bot: str, page: Place) -> set[str]:
        """Return the keys dismissed on a page."""
        with self._database.read() as connection:
            return set(connection.scalars(select_dismissed(bot_id(connection, bot), page)))

    def add(self, bot: str, page: Place, keys: Iterable[str]) -> None:
        """Hide these for good."""
        with self._database.write() as connection:
            common = {"bot_id": bot_id(connection, bot), "page": page}
            upsert(connection, dismissals, [common | {"key": key} for key in sorted(set(keys))])

    def clear(self, bot: str, page: Place) -> None:
        """Show all that was dismissed on a page again."""
        with self._database.write() as connection:
            mine = dismissals.c.bot_id == bot_id(connection, bot)
            connection.execute(delete(dismissals).where(mine, dismissals.c.page == page))


def select_dismissed(bot_id: int, page: Place) -> Query:
    """Return the query for the keys dismissed on a page."""
    return select(dismissals.c.key).where(dismissals.c.bot_id == bot_id, dismissals.c.page == page)
