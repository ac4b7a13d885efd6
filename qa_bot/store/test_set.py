"""The owner's test questions."""

from collections.abc import Iterable

from sqlalchemy import delete, func, select

from qa_bot.ranking.evaluation import Case
from qa_bot.store.bots import read_bot
from qa_bot.store.database import Database
from qa_bot.store.errors import InvalidError
from qa_bot.store.questions_tables import test_cases
from qa_bot.store.rows import question_key
from qa_bot.store.upserts import upsert

MAX_CASES = 5000  # they are all asked while the owner waits


class Cases:
    """A question stands once: saving it again replaces what is expected of it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, bot: str) -> list[Case]:
        """Return the test set."""
        query = select(test_cases.c.query, test_cases.c.expected, test_cases.c.kind).order_by(test_cases.c.key)
        with self._database.read() as connection:
            rows = connection.execute(query.where(test_cases.c.bot_id == read_bot(connection, bot).id))
            return [Case(text, frozenset(expected), kind) for text, expected, kind in rows]

    def save(self, bot: str, cases: Iterable[Case], replace: bool = False) -> int:
        """Add questions, or with `replace` make them the whole set. Return how many distinct ones were given."""
        by_key = {question_key(case.query): case for case in cases}
        with self._database.write() as connection:
            id = read_bot(connection, bot, lock=True).id
            if replace:
                connection.execute(delete(test_cases).where(test_cases.c.bot_id == id))
            rows = [
                {"bot_id": id, "key": key, "query": case.query, "expected": sorted(case.expected), "kind": case.kind}
                for key, case in by_key.items()
            ]
            upsert(connection, test_cases, rows, update=("query", "expected", "kind"))
            total = connection.execute(select(func.count()).where(test_cases.c.bot_id == id)).scalar_one()
            if total > MAX_CASES:
                raise InvalidError(
                    f"测试集将有 {total} 个问题，超过了 {MAX_CASES} 个的上限。请删减一些，或改用 qa-bot eval 评测。"
                )
        return len(by_key)

    def remove(self, bot: str, query: str) -> None:
        """Take a question out."""
        with self._database.write() as connection:
            mine = test_cases.c.bot_id == read_bot(connection, bot).id
            connection.execute(delete(test_cases).where(mine, test_cases.c.key == question_key(query)))
