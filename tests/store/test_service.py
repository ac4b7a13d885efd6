import threading
from dataclasses import replace
from datetime import date, datetime, timedelta
from pkgutil import resolve_name
from zoneinfo import ZoneInfo

import pytest

from qa_bot import cohort
from qa_bot.faq.entry import Entry
from qa_bot.ranking.tuning import Tuning
from qa_bot.service import Service, live
from qa_bot.store.bot_settings import BotSettings
from qa_bot.store.errors import NotFoundError

FAQ = [("有学生折扣吗", "学生九折"), ("几点开门", "九点"), ("怎么申请退款", "在订单页申请"), ("运费多少", "包邮")]


def answer(service, question):
    return service.ask("default", question).as_dict()["answer"]


def everything_shown(service, question):
    candidates = [candidate.entry for candidate in service.ask("default", question, top=50).candidates]
    related = [other for entry in service.popular("default", 50) for other in service.related("default", entry)]
    entries = [*candidates, *related, *service.complete("default", question[:3]), *service.popular("default", 50)]
    return {entry.answer for entry in entries}


def configure(service, **fields):
    service.store.bots.configure("default", BotSettings(**fields))


@pytest.fixture
def other_worker(service):
    other = Service(service.settings)
    other.similarity = service.similarity
    return other


@pytest.fixture
def slow_index(service, fill, monkeypatch):
    """The FAQ counts as large, and its rebuild in the background does not end until this event is set."""
    fill(*FAQ)
    release, make_ranker = threading.Event(), service.ranker_for

    def ranker_for(entries, tuning):
        if threading.current_thread() is not threading.main_thread():
            release.wait()
        return make_ranker(entries, tuning)

    monkeypatch.setattr(service, "ranker_for", ranker_for)
    monkeypatch.setattr(live, "SMALL", 0)
    monkeypatch.setattr("qa_bot.service.service.VISITORS_PATIENCE", 0)
    service.warm_up()
    yield release
    release.set()


@pytest.mark.parametrize(
    "withdraw",
    [
        lambda service, entry: service.store.entries.delete("default", [entry.id]),
        lambda service, entry: service.store.entries.update("default", replace(entry, enabled=False)),
        lambda service, entry: service.store.entries.update("default", replace(entry, valid_until=date(2020, 1, 1))),
        lambda service, entry: service.imports.apply(
            "default", "问题,答案\n几点开门,九点".encode(), "a.csv", replace=True
        ),
    ],
    ids=["deleted", "disabled", "expired", "replaced"],
)
def test_a_withdrawn_entry_is_gone_at_once_everywhere_and_after_a_restart(service, other_worker, fill, withdraw):
    entry, *_ = fill(*FAQ, Entry("", "学生怎么认证", "上传学生证", related=("1",)))
    assert answer(other_worker, "有学生折扣吗") == "学生九折"

    withdraw(service, entry)

    restarted = Service(service.settings)
    restarted.similarity = service.similarity
    for worker in (service, other_worker, restarted):
        assert "学生九折" not in everything_shown(worker, "有学生折扣吗")
        with pytest.raises(NotFoundError):
            worker.entry("default", entry.id)


def test_an_edit_and_new_settings_go_live_in_every_worker_at_once(service, other_worker, fill):
    _, opening, *_ = fill(*FAQ)
    assert answer(other_worker, "几点开门") == "九点"

    service.store.entries.update("default", replace(opening, answer="十点"))
    configure(service, title="小青", tuning=Tuning("paper"))

    assert answer(other_worker, "几点开门") == "十点"
    assert other_worker.bot("default").settings.title == "小青"
    assert other_worker.ask("default", "几点开门").candidates[0].breakdown["profile"] == "paper"
    assert other_worker.ask("default", "几点开门", profile="default").candidates[0].breakdown["profile"] == "default"


def test_nothing_old_is_served_while_a_large_index_is_rebuilt(service, fill, slow_index):
    entries = service.store.entries
    discount, opening, refund, _ = entries.all("default")

    entries.delete("default", [discount.id])
    entries.update("default", replace(opening, answer="十点", similar=("营业时间",)))
    entries.update("default", replace(refund, question="怎么开发票", answer="找客服开票"))
    fill(("可以带宠物吗", "可以"))

    assert "学生九折" not in everything_shown(service, "有学生折扣吗")
    assert answer(service, "几点开门") == "十点"
    assert [entry.answer for entry in service.complete("default", "几点")] == ["十点"]
    assert answer(service, "怎么申请退款") is None
    assert answer(service, "运费多少") == "包邮"
    slow_index.set()
    service.warm_up()
    assert [answer(service, "可以带宠物吗"), answer(service, "怎么开发票")] == ["可以", "找客服开票"]


def test_a_question_that_the_old_index_cannot_answer_waits_a_little_for_the_new(service, fill, slow_index, monkeypatch):
    monkeypatch.setattr("qa_bot.service.service.VISITORS_PATIENCE", 60)
    fill(("可以带宠物吗", "可以"))
    threading.Timer(0.2, slow_index.set).start()

    assert answer(service, "可以带宠物吗") == "可以"


def test_questions_in_a_cohort_get_the_replies_that_they_get_alone(service, fill):
    fill(*FAQ)
    asks = [("学生有优惠吗", 1), ("几点关门", 3), ("？", 3), ("退款运费", 4), ("几点开门", 2)]
    alone, together = {ask: service.ask("default", *ask) for ask in asks}, {}

    cohort.run([lambda ask=ask: together.update({ask: service.ask("default", *ask)}) for ask in asks])

    assert together == alone
    assert list(together) != asks  # they overlapped, so those with less to do were done first


def test_a_question_that_waits_for_the_index_holds_up_none_of_its_cohort(service, fill, slow_index, monkeypatch):
    monkeypatch.setattr("qa_bot.service.service.VISITORS_PATIENCE", 20)
    fill(("可以带宠物吗", "可以"))
    answers = []

    def ask(question):
        answers.append(answer(service, question))
        slow_index.set()

    cohort.run([lambda: ask("可以带宠物吗"), lambda: ask("运费多少")])

    assert answers == ["包邮", "可以"]


@pytest.mark.parametrize("slow_step", ["qa_bot.store.history.History.since", "qa_bot.service.Service.ranker_for"])
def test_a_bot_that_must_catch_up_first_lets_the_rest_of_its_cohort_finish(service, fill, monkeypatch, slow_step):
    fill(*FAQ)
    service.warm_up()
    service.store.bots.create("other")
    fill(*FAQ, bot="other")
    events, step = [], resolve_name(slow_step)
    monkeypatch.setattr(slow_step, lambda *arguments: events.append("slow") or step(*arguments))
    if slow_step.endswith("ranker_for"):
        service.bot("other")  # read already, so that only the index is left

    def ask(bot):
        service.ask(bot, "运费多少")
        events.append(bot)

    cohort.run([lambda: ask("other"), lambda: ask("default")])

    assert events == ["default", "slow", "other"]


def test_validity_dates_follow_the_bots_time_zone(service, fill):
    ahead, behind = "Etc/GMT-14", "Etc/GMT+12"  # 26 hours apart, so never on the same date
    yesterday = datetime.now(ZoneInfo(ahead)).date() - timedelta(days=1)
    fill(Entry("", "有活动吗", "今天截止", valid_until=yesterday), *FAQ)

    configure(service, time_zone=behind)
    assert answer(service, "有活动吗") == "今天截止"
    configure(service, time_zone=ahead)
    assert answer(service, "有活动吗") is None


def test_an_entry_comes_and_goes_with_the_date_though_nothing_is_edited(service, fill, monkeypatch):
    fill(Entry("", "有活动吗", "五折", valid_from=date(2030, 11, 11), valid_until=date(2030, 11, 11)), *FAQ)
    answers = []

    for day in (10, 11, 12):
        monkeypatch.setattr(BotSettings, "today", lambda self, day=day: date(2030, 11, day))
        answers.append(answer(service, "有活动吗"))

    assert answers == [None, "五折", None]


def test_a_new_bot_never_answers_from_a_deleted_namesake(service, other_worker, fill):
    for text in ("旧答案", "新答案"):
        service.store.bots.create("sales")
        fill(("几点开门", text), bot="sales")
        assert other_worker.ask("sales", "几点开门").as_dict()["answer"] == text
        service.store.bots.delete("sales")

    with pytest.raises(NotFoundError):
        other_worker.ask("sales", "几点开门")


def test_a_filter_keeps_other_entries_out_of_a_reply(service, fill):
    fill(Entry("", "门店几点开门", "九点", category="门店"), Entry("", "仓库几点开门", "八点", category="仓库"))

    reply = service.ask("default", "门店几点开门", only=lambda entry: entry.category == "仓库")

    assert [candidate.entry.answer for candidate in reply.candidates] == ["八点"]


def test_the_entries_asked_for_most_come_first_among_the_popular(service, fill):
    fill(*FAQ)
    service.journal.asked("default", "运费多少", service.ask("default", "运费多少"))
    service.journal.flush()

    assert [entry.answer for entry in service.popular("default", 3)] == ["包邮", "学生九折", "九点"]


def test_an_empty_bot_says_that_it_does_not_know(service):
    assert service.ask("default", "几点开门").status == "none"
    assert service.complete("default", "几点") == service.popular("default") == []


def test_new_thresholds_and_profile_apply_at_once_but_new_words_wait_for_the_index(service, slow_index):
    index = service.ranker("default").index
    assert service.ask("default", "退款").status != "none"

    configure(service, tuning=Tuning("paper", answer_threshold=1, suggest_threshold=1))

    reply = service.ask("default", "退款")
    assert (reply.status, reply.candidates[0].breakdown["profile"]) == ("none", "paper")
    slow_index.set()
    assert service.ranker("default").index is index
    configure(service, tuning=Tuning(terms=("申请退款",)))
    assert service.ranker("default").index is not index


def test_the_owners_test_box_waits_for_the_index_that_visitors_do_without(admin, fill, slow_index):
    fill(("可以带宠物吗", "可以"))
    threading.Timer(0.5, slow_index.set).start()

    assert admin.open("test?q=可以带宠物吗").texts("#reply .bubble") == ["可以"]
