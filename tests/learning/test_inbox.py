import pytest

from qa_bot.faq import Entry
from qa_bot.ranking.evaluation import Case
from qa_bot.service import inbox

PARKING = ["停车场在哪里", "请问停车场在哪", "你们的停车场在什么地方"]


@pytest.fixture
def missed(service, shop, log):
    for question in PARKING:
        log(service.store, question)
    log(service.store, "宠物狗允许带进去么", times=2)


def groups(page):
    return [sorted(text.text for text in group.select(".wording .grow")) for group in page.html.select(".group")]


def test_misses_are_grouped_by_meaning_with_the_most_asked_first(admin, missed):
    page = admin.open("inbox")

    assert groups(page) == [sorted(PARKING), ["宠物狗允许带进去么"]]
    assert page.texts(".group h2") == ["问了 3 次", "问了 2 次"]


def test_opposite_requests_are_not_one_group(admin, service, shop, log):
    log(service.store, "怎么开通会员自动续费", times=2)
    log(service.store, "怎么关闭会员自动续费")

    assert groups(admin.open("inbox")) == [["怎么开通会员自动续费"], ["怎么关闭会员自动续费"]]


def test_one_click_teaches_the_entry_that_a_visitor_chose(admin, service, shop, log):
    log(service.store, "钱能还给我不", "suggest", "1", ("chose", "1"))
    assert service.store.entries.get("default", "1").entry.similar == ()
    page = admin.open("inbox")
    assert "访客选过" in page.texts(".nearby")[0]

    page = page.press("加为相似问")

    reply = service.ask("default", "钱能还给我不")
    assert (reply.status, reply.candidates[0].entry.id) == ("answer", "1")
    assert groups(page) == []


def test_only_ticked_questions_go_to_an_entry_found_by_searching(admin, service, missed):
    page = admin.open("inbox")
    first = page.html.select_one(".wording")

    page.press("选其他问答", key=first.input["value"]).press("搜索", q="发票").press("加为相似问")

    assert service.store.entries.get("default", "2").entry.similar == (first.select_one(".grow").text,)


def test_with_nothing_ticked_the_owner_is_told(admin, missed):
    page = admin.open("inbox").press("新建问答", key=None)

    assert page.status == 422 and "没有选中任何问题" in page.text


def test_an_answer_called_no_use_waits_until_it_is_made_a_counter_example(admin, client, service, shop):
    api = "/api/v1/bots/default"
    reply = client.post(f"{api}/ask", json={"question": "请问运费是多少"}).json
    client.post(f"{api}/feedback", json={"ask_id": reply["ask_id"], "kind": "unhelpful", "entry_id": "3"})
    service.journal.flush()
    assert service.ask("default", "请问运费是多少").status == "answer"

    admin.open("inbox").press("设为反例")

    assert service.store.entries.get("default", "3").entry.counter_examples == ("请问运费是多少",)
    assert service.ask("default", "请问运费是多少").status != "answer"


def test_a_new_entry_starts_from_the_group_and_clears_it(admin, service, missed):
    admin.open("inbox").press("新建问答").press("保存", answer="地下二层")

    assert sorted(service.store.entries.get("default", "5").entry.wordings) == sorted(PARKING)
    assert groups(admin.open("inbox")) == [["宠物狗允许带进去么"]]
    assert service.store.misses.waiting("default", 10)[1] == 1


def test_dismissing_hides_the_whole_group_until_it_is_restored(admin, service, shop, log):
    for ending in "啊呀呢哈嘛哦噢":
        log(service.store, "停车场在哪里" + ending)

    page = admin.open("inbox").press("忽略")

    assert groups(page) == []
    assert page.press("恢复忽略过的 7 种问法").texts(".group h2") == ["问了 7 次"]


def test_the_test_set_is_gathered_without_changing_the_faq(admin, service, missed):
    version = service.bot("default").version

    admin.open("inbox").press("不该回答").press("选其他问答").press("搜索", q="退款").press("加入测试集")

    expected = {Case(text, frozenset()) for text in PARKING} | {Case("宠物狗允许带进去么", frozenset("1"))}
    assert set(service.store.cases.all("default")) == expected
    assert service.bot("default").version == version


def test_past_the_limit_the_rarest_wait_their_turn(admin, missed, monkeypatch):
    monkeypatch.setattr(inbox, "GROUPED", 1)

    page = admin.open("inbox?page=99")

    assert groups(page) == [["宠物狗允许带进去么"]] and "另有 3 种" in page.text


@pytest.mark.parametrize("question", ["？？？", "😀", "\u200b", "a@b.c " * 83, "\ufdfa" * 500])
def test_an_odd_question_does_not_break_the_inbox(admin, service, fill, log, question):
    fill(Entry("", "几点开门", "九点"))
    log(service.store, question)
    log(service.store, question + "!")
    log(service.store, "停车场在哪里")

    assert ["停车场在哪里"] in groups(admin.open("inbox"))


def test_in_a_small_log_one_word_in_common_makes_no_group(admin, service, log):
    for question in ["火车晚点了能赔吗", "火车票怎么改签", "能带宠物上火车吗", *PARKING]:
        log(service.store, question)

    assert list(map(len, groups(admin.open("inbox")))) == [3, 1, 1, 1]


def test_the_choice_of_another_entry_starts_with_the_nearest(admin, service, shop, log):
    log(service.store, "运费贵不贵", "answer", "3", "unhelpful")

    assert admin.open("inbox").press("选其他问答").texts(".nearby strong")[0] == "运费是多少"
