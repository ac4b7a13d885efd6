from dataclasses import replace
from datetime import date

import pytest

from qa_bot.faq import Entry


@pytest.fixture
def shop(fill):
    return fill(
        Entry("", "怎么退款", "在订单页申请", similar=("如何退钱",), category="售后"),
        Entry("", "怎么换货", "联系客服", category="售后", enabled=False),
        Entry("", "运费多少", "满 99 包邮", other_answers=("十元",)),
        Entry("", "春节发货吗", "不发", category="物流", valid_until=date(2020, 2, 1)),
    )


@pytest.fixture
def many(service):
    rows = "".join(f"{kind},第{number}号{kind}问题,答案\n" for number in range(60) for kind in ("甲", "乙"))
    service.imports.apply("default", f"分类,问题,答案\n{rows}".encode(), "many.csv")


def listed(page):
    return page.texts(".entries .title-link")


def test_each_entry_shows_its_state(admin, shop):
    assert admin.open("entries").texts(".entries .badge") == ["启用", "停用", "待确认", "已过期"]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"q": "退钱"}, ["怎么退款"]),
        ({"q": "包邮"}, ["运费多少"]),
        ({"q": "%"}, []),
        ({"category": "售后"}, ["怎么退款", "怎么换货"]),
        ({"category": " "}, ["运费多少"]),
        ({"category": "售后", "state": "disabled"}, ["怎么换货"]),
        ({"state": "flagged"}, ["运费多少"]),
        ({"state": "expired"}, ["春节发货吗"]),
    ],
)
def test_search_and_filters_narrow_the_list(admin, shop, filters, expected):
    assert listed(admin.open("entries").press("搜索", **filters)) == expected


def test_the_next_page_keeps_the_filter(admin, many):
    page = admin.open("entries?category=乙").follow("下一页")

    assert listed(page) == [f"第{number}号乙问题" for number in range(50, 60)]


def test_saving_returns_to_the_same_place_in_the_list(admin, many):
    page = admin.open("entries?category=乙&page=2").follow("第55号乙问题").press("保存", answer="新答案")

    assert "新答案" in page.text and len(listed(page)) == 10


@pytest.mark.parametrize(
    ("button", "change"), [("停用", {"enabled": False}), ("启用", {"enabled": True}), ("改分类", {"category": "退换"})]
)
def test_a_bulk_action_changes_the_ticked_entries_alone(admin, service, shop, button, change):
    admin.open("entries").press(button, id=[shop[0].id, shop[1].id], new_category="退换")

    assert service.store.entries.all("default") == [replace(entry, **change) for entry in shop[:2]] + shop[2:]


def test_a_blank_new_category_clears_no_category(admin, service, shop):
    assert "还没有填写" in admin.open("entries").press("改分类", id=shop[0].id).text
    assert service.store.entries.all("default") == shop


def test_a_deleted_entry_stops_answering_at_once(admin, service, shop):
    assert service.ask("default", "怎么退款").status == "answer"

    admin.open("entries").press("删除", id=shop[0].id)

    assert shop[0] not in [candidate.entry for candidate in service.ask("default", "怎么退款").candidates]


def test_all_results_of_a_filter_can_be_selected_across_pages(admin, service, many):
    page = admin.open("entries?category=乙").press("删除", every="60")

    assert "已删除 60 条" in page.text
    assert service.store.entries.categories("default") == {"甲": 60}


def test_selecting_all_never_takes_an_entry_added_since(admin, service, many, fill):
    page = admin.open("entries?category=乙")
    fill(Entry("", "同事刚加的", "答案", category="乙"))

    assert page.press("删除", every="60").status == 409
    assert service.store.entries.count("default") == 121


def test_an_empty_faq_points_to_the_import(admin):
    assert admin.open("entries").follow("导入文件").path.endswith("/import")
