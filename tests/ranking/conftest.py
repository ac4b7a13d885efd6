import pytest

from qa_bot.faq import Entry, read_faq
from qa_bot.ranking.ranker import Ranker
from qa_bot.ranking.tuning import Tuning
from qa_bot.resources import resource
from tests.fixtures.service import default_similarity


@pytest.fixture(scope="session")
def sample():
    return read_faq(resource("faq_data") / "sample.csv").entries


@pytest.fixture(scope="session")
def shop(sample):
    """A ranker over the sample FAQ."""
    return Ranker(sample, default_similarity())


@pytest.fixture
def bot():
    """Make a ranker from questions, (question, answer) pairs or entries. An entry's id is its question."""

    def entry(item):
        if isinstance(item, Entry):
            return item
        question, answer = (item, "请在设置页面中操作。") if isinstance(item, str) else item
        return Entry(question, question, answer)

    return lambda *items, encoder=None, **tuning: Ranker(
        list(map(entry, items)), default_similarity(), Tuning(**tuning), encoder
    )
