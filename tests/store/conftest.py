import pytest

from qa_bot.faq.entry import Entry
from qa_bot.store.store import Store


@pytest.fixture
def store(database_url):
    """A store with the empty bot "default", on each kind of database."""
    store = Store(database_url)
    store.bots.create("default")
    yield store
    store.database.close()


@pytest.fixture
def add(store):
    def add(question, answer="答案", bot="default", **fields):
        return store.entries.add(bot, Entry("", question, answer, **fields)).entry

    return add
