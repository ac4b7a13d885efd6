from dataclasses import replace
from datetime import date

import pytest

from qa_bot.faq import Entry


@pytest.fixture
def edited(service, fill):
    """Three versions: two entries added, then the first one changed. Returns that one as it was."""
    hours, _ = fill(Entry("", "几点开门", "早上九点开门", similar=("何时营业", "开门时间")), ("运费多少", "十元"))
    change = {"answer": "早上十点开门", "similar": ("开门时间", "几点上班"), "valid_until": date(2099, 1, 1)}
    service.store.entries.update("default", replace(hours, **change))
    return hours


def test_a_version_shows_what_went_and_came_in_each_field(admin, edited):
    page = admin.open("history").follow("修改“几点开门”")

    assert page.texts("dd del") == ["九", "何时营业"]
    assert page.texts("dd ins") == ["十", "几点上班", "2099-01-01"]


def test_edits_far_apart_in_an_answer_are_marked_apart(admin, fill):
    middle = "请带好证件，" * 30
    fill(("几点开门", f"九点开门。{middle}五点关门。"))
    admin.open("entries/1").press("保存", answer=f"十点开门。{middle}六点关门。")

    assert admin.open("history/2").texts("dd del, dd ins") == ["九", "十", "五", "六"]


def test_one_click_undoes_the_last_change(admin, service, edited):
    admin.open("history").press("撤销这次改动")

    assert service.ask("default", "几点开门").as_dict()["answer"] == "早上九点开门"


def test_going_back_to_a_version_can_itself_be_undone(admin, service, edited):
    latest = service.store.entries.all("default")

    page = admin.open("history/1").press("恢复到此版本")

    assert service.store.entries.all("default") == [edited]
    page.press("撤销这次改动")
    assert service.store.entries.all("default") == latest


def test_undoing_from_an_old_page_never_takes_a_later_edit_with_it(admin, service, edited, fill):
    page = admin.open("history")
    fill(("同事刚加的", "答案"))

    assert "刚刚又有改动" in page.press("撤销这次改动").text
    assert service.store.entries.count("default") == 3


def test_a_version_that_does_not_exist_says_so(admin):
    page = admin.open("history/7")

    assert page.status == 404 and "没有版本 7" in page.text
