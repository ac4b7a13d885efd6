from base64 import b64decode
from dataclasses import replace
from datetime import date
from io import BytesIO

import pytest

from qa_bot.faq import Entry

PNG = b64decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==")


@pytest.fixture
def refund(fill):
    return fill(("怎么退款", "在订单页申请"))[0]


@pytest.fixture
def stored(service):
    return lambda entry: service.store.entries.get("default", entry.id).entry


@pytest.fixture
def colleague(stranger):
    stranger.log_in()
    return stranger


def test_every_field_of_a_new_entry_is_stored(admin, service, refund):
    admin.open("entries/new").press(
        "保存",
        question=" 怎么开发票 ",
        answer="第一步\r\n\r\n第二步",
        similar="发票在哪开\r\n\r\n要发票\r\n要发票",
        counter_examples="怎么作废发票",
        category="订单",
        related=refund.id,
        enabled=None,
        valid_from="2030-01-01",
        valid_until="2030-12-31",
    )

    assert service.store.entries.all("default")[1] == Entry(
        "2",
        "怎么开发票",
        "第一步\n\n第二步",
        similar=("发票在哪开", "要发票"),
        counter_examples=("怎么作废发票",),
        category="订单",
        related=(refund.id,),
        enabled=False,
        valid_from=date(2030, 1, 1),
        valid_until=date(2030, 12, 31),
    )


def test_saving_an_untouched_form_changes_nothing(admin, service, refund, fill):
    lists = {
        "similar": ("甲", "乙"),
        "counter_examples": ("丙",),
        "other_answers": ("一\n二",),
        "related": (refund.id,),
    }
    [entry] = fill(Entry("", "发票", "先\n\n- 后 &amp; </textarea>", **lists, valid_until=date(2030, 1, 1)))
    version = service.bot("default").version

    assert "已保存" in admin.open(f"entries/{entry.id}").press("保存").text
    assert service.bot("default").version == version


def test_an_edit_is_answered_at_once(admin, service, refund):
    admin.open(f"entries/{refund.id}").press("保存", answer="联系客服")

    assert service.ask("default", "怎么退款").as_dict()["answer"] == "联系客服"


def test_an_answer_of_a_hundred_thousand_characters_can_be_saved(admin, refund, stored):
    admin.open(f"entries/{refund.id}").press("保存", answer="长" * 100_000)

    assert len(stored(refund).answer) == 100_000


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        ({"answer": " "}, "没有答案"),
        ({"question": "怎么退款？"}, "已经有"),
        ({"valid_from": "明天"}, "不是一个日期"),
        ({"valid_from": "2030-02-01", "valid_until": "2030-01-01"}, "晚于"),
    ],
)
def test_a_refused_entry_keeps_what_was_typed(admin, service, refund, mistake, reason):
    page = admin.open("entries/new").press("保存", **{"question": "发票", "answer": "有", "similar": "开票"} | mistake)

    assert page.status in (409, 422) and reason in page.text
    assert page.value("similar") == "开票"
    assert service.store.entries.count("default") == 1


def test_the_second_of_two_editors_is_shown_the_other_edit_and_keeps_their_own(admin, colleague, refund, stored):
    mine, theirs = admin.open(f"entries/{refund.id}"), colleague.open(f"entries/{refund.id}")
    theirs.press("保存", answer="打电话")

    page = mine.press("保存", answer="发邮件")

    assert page.status == 409 and stored(refund).answer == "打电话"
    assert (page.texts("dd del"), page.texts("dd ins")) == (["打电话"], ["发邮件"])
    page.press("保存")
    assert stored(refund).answer == "发邮件"


def test_a_mistake_in_the_form_does_not_hide_the_other_edit(admin, colleague, refund, stored):
    mine = admin.open(f"entries/{refund.id}")
    colleague.open(f"entries/{refund.id}").press("保存", answer="打电话")

    page = mine.press("保存", valid_from="明天").press("保存", valid_from="")

    assert page.status == 409 and stored(refund).answer == "打电话"


def test_an_entry_deleted_during_an_edit_can_be_added_again(admin, colleague, service, refund):
    mine = admin.open(f"entries/{refund.id}")
    colleague.open(f"entries/{refund.id}").press("删除")

    page = mine.press("保存", answer="发邮件")

    assert "被别人删除了" in page.text and service.store.entries.count("default") == 0
    page.press("保存")
    assert [entry.answer for entry in service.store.entries.all("default")] == ["发邮件"]


@pytest.mark.parametrize(
    ("keep", "answer", "others"),
    [("0", "甲", ()), ("2", "丙", ()), ("all", "甲\n\n乙\n\n丙", ()), ("", "甲", ("乙", "丙"))],
)
def test_the_owner_chooses_among_several_answers(admin, fill, stored, keep, answer, others):
    [entry] = fill(Entry("", "运费多少", "甲", other_answers=("乙", "丙")))

    admin.open(f"entries/{entry.id}").press("保存", keep=keep)

    assert stored(entry) == replace(entry, answer=answer, other_answers=others)


def test_the_search_for_related_entries_leaves_out_those_taken(admin, refund, fill):
    fill(("退款多久到账", "三天"), ("运费多少", "十元"))

    assert admin.open(f"entries/choices?q=退款&without={refund.id}").texts("li span") == ["退款多久到账"]


def test_an_entry_that_does_not_exist_says_so(admin):
    page = admin.open("entries/7")

    assert page.status == 404 and "没有这条问答" in page.text


def test_an_uploaded_image_shows_in_the_preview(admin, client):
    markdown = admin.post("entries/images", image=(BytesIO(PNG), "截图.png")).text

    image = client.get(admin.post("entries/preview", answer=markdown).html.img["src"])

    assert (image.mimetype, image.data) == ("image/png", PNG)


def test_an_image_that_could_hold_a_script_is_refused(admin):
    page = admin.post("entries/images", image=(BytesIO(b'<svg onload="alert(1)"/>'), "a.png"))

    assert page.status == 422 and "PNG" in page.texts("[role=alert]")[0]


@pytest.mark.parametrize(("small", "promise"), [(5000, "已保存，立即生效"), (0, "稍等才能搜到")])
def test_saving_says_when_visitors_will_find_the_change(admin, refund, monkeypatch, small, promise):
    monkeypatch.setattr("qa_bot.service.live.SMALL", small)

    assert promise in admin.open(f"entries/{refund.id}").press("保存", question="如何退款").text
