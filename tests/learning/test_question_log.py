"""The log, on SQLite and on PostgreSQL."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

import pytest
from sqlalchemy import select

from qa_bot.ranking.evaluation import Case
from qa_bot.store.bot_settings import BotSettings
from qa_bot.store.errors import InvalidError
from qa_bot.store.events import Asked, Reacted
from qa_bot.store.questions_tables import questions
from qa_bot.store.questions_traffic import Use, Verdict
from qa_bot.store.store import Store
from qa_bot.store.tables import now
from qa_bot.store.test_set import MAX_CASES


@pytest.fixture
def store(database_url):
    store = Store(database_url)
    store.bots.create("default")
    yield store
    store.database.close()


def rows(store):
    with store.database.read() as connection:
        return connection.execute(select(questions)).all()


def waiting(store, bot="default"):
    return [(miss.text, miss.times) for miss in store.misses.waiting(bot, 100)[0]]


def test_misses_and_complaints_wait_and_good_answers_do_not(store, log):
    log(store, "能退吗", times=2)
    log(store, "能退吗？")
    log(store, "好的回答", "answer", "1", "helpful")
    log(store, "没评价的回答", "answer", "1")
    log(store, "坏的回答", "answer", "1", "unhelpful", times=2)
    log(store, "都不对", "suggest", "2", "none_of_these", "handoff")

    misses, total = store.misses.waiting("default", 10)

    assert [(it.text, it.times, it.complaints, it.handoffs, it.rejected_id) for it in misses] == [
        ("能退吗", 3, 0, 0, None),
        ("坏的回答", 2, 2, 0, "1"),
        ("都不对", 1, 1, 1, "2"),
    ]
    assert total == store.misses.waiting("default", 1)[1] == 3


def test_a_reaction_may_come_before_its_question(store):
    store.questions.record([Reacted("default", "a", now(), "unhelpful", "1")])
    assert store.traffic.days("default", date.min) == []

    store.questions.record([Asked("default", "a", now(), "能退吗", "answer", 0.9, "1")])

    assert store.traffic.uses("default", date.min) == [Use("1", shown=1, helpful=0, unhelpful=1)]


def test_a_repeated_vote_counts_once_and_the_last_one_wins(store, log):
    log(store, "能退吗", "suggest", "1", ("chose", "2"), "unhelpful", "unhelpful", "helpful")

    assert store.traffic.uses("default", date.min) == [Use("2", shown=1, helpful=1, unhelpful=0)]
    assert store.traffic.verdicts("default", 10) == [Verdict("能退吗", confirmed_id="2", rejected_id=None)]


def test_old_questions_are_hidden_at_once_and_then_deleted(store, log):
    log(store, "很久以前", days_ago=91)
    log(store, "不久以前", days_ago=89)
    assert waiting(store) == [("不久以前", 1)]

    store.questions.expire()

    assert [row.text for row in rows(store)] == ["不久以前"]


def test_a_bot_that_keeps_no_log_forgets_and_writes_nothing(store, log):
    log(store, "以前")
    store.bots.configure("default", BotSettings(log_days=0))

    store.questions.expire()
    log(store, "以后")

    assert rows(store) == []


def test_bots_keep_their_logs_apart_and_a_deleted_one_spoils_no_batch(store, log):
    store.bots.create("sales")
    store.questions.record([Asked(bot, "a", now(), bot, "none", 0, None) for bot in ("gone", "sales", "default")])
    assert waiting(store, "sales") == [("sales", 1)]

    store.bots.delete("sales")

    assert [row.text for row in rows(store)] == ["default"]


def test_days_are_those_of_the_bots_time_zone(store):
    evening = datetime.combine(now().date() - timedelta(days=2), time(17), UTC)
    store.questions.record([Asked("default", "a", evening, "能退吗", "suggest", 0.5, "1")])

    [day] = store.traffic.days("default", date.min)

    assert (day.day, day.asked, day.suggested) == (evening.date() + timedelta(days=1), 1, 1)


def test_the_most_asked_are_those_answered_or_chosen(store, log):
    log(store, "甲", "answer", "1")
    log(store, "乙", "suggest", "3", ("chose", "2"), times=2)
    log(store, "丙", "none", "3", times=5)

    assert store.traffic.most_asked("default") == ["2", "1"]
    assert store.traffic.recent("default", 2) == [("丙", 5), ("乙", 2)]


def test_a_settled_miss_comes_back_and_a_dismissed_one_does_not(store, log):
    log(store, "甲", times=2)
    log(store, "乙")
    first, second = (miss.key for miss in store.misses.waiting("default", 10)[0])
    store.misses.settle("default", [first])
    store.dismissals.add("default", "inbox", [second])

    log(store, "甲")
    log(store, "乙")

    assert waiting(store) == [("甲", 1)]
    assert store.misses.texts("default", [second, "unknown", first]) == ["乙", "甲"]


def test_a_test_question_stands_once_and_too_many_change_nothing(store):
    case = Case("能退吗", frozenset({"1", "2"}), "口语")
    store.cases.save("default", [replace(case, query="能退吗？", expected=frozenset())])
    store.cases.save("default", [case])

    with pytest.raises(InvalidError, match="上限"):
        store.cases.save("default", (Case(f"问{n}", frozenset()) for n in range(MAX_CASES + 1)), replace=True)

    assert store.cases.all("default") == [case]


def test_no_file_ever_holds_a_visitors_number_or_address(client, service, settings, shop):
    question = {"question": "我的手机 139-1234-5678 和 lilei@example.com 丢了"}
    client.post("/api/v1/bots/default/ask", json=question, environ_base={"REMOTE_ADDR": "192.0.2.77"})
    service.journal.flush()

    written = b"".join(file.read_bytes() for file in settings.data_dir.iterdir() if file.is_file())

    assert "我的手机 [号码] 和 [邮箱] 丢了".encode() in written
    assert not [secret for secret in (b"1234-5678", b"lilei", b"192.0.2.77") if secret in written]
