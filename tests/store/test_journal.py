import threading

from qa_bot.ranking.reply import Reply
from qa_bot.service.journal import CAPACITY, Journal
from qa_bot.store.errors import UnavailableError
from tests.fixtures.server import wait_until


def test_events_reach_the_log_by_themselves():
    written = []
    journal = Journal(written.extend)

    ask_id = journal.asked("default", "几点开门", Reply("none"))
    journal.reacted("default", ask_id, "handoff")

    wait_until(lambda: len(written) == 2)
    assert [event.ask_id for event in written] == [ask_id, ask_id]


def test_a_log_that_hangs_holds_up_no_answer_and_takes_bounded_memory():
    entered, release, written = threading.Event(), threading.Event(), []
    journal = Journal(lambda events: (entered.set(), release.wait(), written.extend(events)))
    journal.asked("default", "第一个", Reply("none"))
    entered.wait()

    for _ in range(CAPACITY + 100):
        journal.asked("default", "几点开门", Reply("none"))

    release.set()
    journal.flush()
    assert len(written) == 1 + CAPACITY


def test_events_outlast_an_outage_in_order():
    outage, written = [True], []

    def write(events):
        if outage:
            raise UnavailableError
        written.extend(event.question for event in events)

    journal = Journal(write)
    for question in "一二三":
        journal.asked("default", question, Reply("none"))
        journal.flush()
    outage.clear()
    journal.flush()

    assert written == ["一", "二", "三"]
