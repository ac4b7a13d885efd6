import json

import pytest


@pytest.fixture(autouse=True)
def shop(fill):
    return fill(("如何申请退款", "在订单页点**申请退款**"), ("运费是多少", "十元"), ("怎么开发票", "联系客服"))


def reply_of(page):
    return json.loads(page.html.find(id="breakdown")["data-reply"])


@pytest.mark.parametrize("profile", ["default", "paper"])
def test_the_test_box_shows_the_reply_that_everyone_gets(admin, service, profile):
    page = admin.open("test").press("提问", q="退款怎么申请", profile=profile)

    assert reply_of(page) == service.ask("default", "退款怎么申请", top=5, profile=profile).as_dict()


def test_a_miss_is_mended_by_making_it_a_similar_question(admin):
    page = admin.open("test?q=申请把钱还我").press("加为相似问")

    assert page.texts("#reply .bubble strong") == ["申请退款"]


def test_a_wrong_answer_is_stopped_by_a_counter_example(admin, service):
    page = admin.open("test?q=申请把钱还我").press("加为相似问").press("设为反例")

    entry = service.store.entries.all("default")[0]
    assert (entry.similar, entry.counter_examples) == ((), ("申请把钱还我",))
    assert "直接回答" not in page.texts("#reply h2")[0]


def test_a_miss_can_start_a_new_entry(admin):
    assert admin.open("test?q=你们招人吗").follow("用这句话添加").value("question") == "你们招人吗"


def test_a_question_that_is_too_long_is_refused_with_the_limit(admin):
    page = admin.open("test").press("提问", q="退" * 501)

    assert page.status == 422 and "500" in page.texts("[role=alert]")[0]
