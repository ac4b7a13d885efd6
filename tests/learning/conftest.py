import secrets
from datetime import timedelta

import pytest

from qa_bot.store.events import Asked, Reacted
from qa_bot.store.tables import now


@pytest.fixture
def log():
    """Write a question into a store's log, with its reactions: each a kind, or a kind and an entry's id."""

    def log(store, question, status="none", first=None, *reactions, times=1, days_ago=0, bot="default"):
        at, events = now() - timedelta(days=days_ago), []
        for _ in range(times):
            ask_id = secrets.token_hex(16)
            events.append(Asked(bot, ask_id, at, question, status, 0.5, first))
            for reaction in reactions:
                kind, entry_id = (reaction, None) if isinstance(reaction, str) else reaction
                events.append(Reacted(bot, ask_id, at, kind, entry_id))
        store.questions.record(events)

    return log


@pytest.fixture
def shop(fill):
    """A small FAQ. Its entries have the ids 1 to 4."""
    return fill(
        ("如何申请退款", "在订单页申请"),
        ("怎么开发票", "联系客服开票"),
        ("运费是多少", "满百包邮"),
        ("几点开门", "早上九点"),
    )
