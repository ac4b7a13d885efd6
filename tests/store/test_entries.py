from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date

import pytest

from qa_bot.faq.entry import Entry
from qa_bot.store.errors import ConflictError, InvalidError, NotFoundError


def questions(page):
    return [stored.entry.question for stored in page.items]


def test_every_field_comes_back_as_it_was_saved(store, add):
    other = add("怎么开发票")
    entry = Entry(
        "2",
        '如何"退款" 😀',
        "先登录，\n再点 **退款**；'; DROP TABLE entries; --",
        similar=("怎么退钱", "退款\n流程"),
        counter_examples=("怎么退货",),
        other_answers=("找客服",),
        category="售后",
        related=(other.id,),
        enabled=False,
        valid_from=date(2026, 1, 1),
        valid_until=date(2030, 12, 31),
    )

    store.entries.add("default", entry)

    assert store.entries.get("default", "2").entry == entry
    assert store.entries.many("default", ["2", "9", "1"]) == [entry, other]


def test_characters_that_no_database_holds_are_dropped(store, add):
    entry = add("退\0款\ud800", "好\0", similar=("退\x1f钱",))

    assert store.entries.all("default") == [entry] == [Entry("1", "退款", "好", ("退钱",))]
    assert questions(store.entries.search("default", "退\0\udfff款")) == ["退款"]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (Entry("", " ", "答案"), "标准问题"),
        (Entry("", "问题", "\n"), "没有答案"),
        (Entry("", "问题", "答案", category="类" * 201), "分类"),
        (Entry("", "问题", "答案", similar=("长" * 1001,)), "1000"),
        (Entry("", "问题", "答案", valid_from=date(2027, 2, 1), valid_until=date(2027, 1, 1)), "日期"),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(service, entry, cause):
    with pytest.raises(InvalidError, match=cause):
        service.store.entries.add("default", entry)

    assert service.bot("default").version == 0


def test_the_same_standard_question_cannot_be_stored_twice(store, add):
    add("怎么退款？")
    other = add("运费多少")

    with pytest.raises(ConflictError, match="编号 1"):
        add("怎麼退款")
    with pytest.raises(ConflictError, match="编号 1"):
        store.entries.update("default", replace(other, question="怎么退款"))


def test_an_id_is_never_used_again_and_odd_ids_name_nothing(store, add):
    store.entries.delete("default", [add("怎么退款").id])

    assert add("运费多少").id == "2"
    for id in ["1", "02", "-2", "2.0", "２", "9" * 30, "\0", ""]:
        with pytest.raises(NotFoundError):
            store.entries.get("default", id)


def test_two_people_editing_one_entry_do_not_overwrite_each_other(store, add):
    opened = store.entries.get("default", add("几点开门", "九点").id)
    add("另一条")  # someone's work on another entry is no conflict
    store.entries.update("default", replace(opened.entry, answer="十点"), opened.revision)

    with pytest.raises(ConflictError):
        store.entries.update("default", replace(opened.entry, answer="八点"), opened.revision)

    assert store.entries.get("default", "1").entry.answer == "十点"


def test_concurrent_changes_all_survive(store, add):
    add("怎么退款")

    def add_wording(number):
        store.entries.change("default", ["1"], lambda e: replace(e, similar=(*e.similar, f"问法{number}")), "加问法")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(add_wording, range(18)))

    assert len(store.entries.get("default", "1").entry.similar) == 18
    assert store.bots.get("default").version == 19


def test_search_filters_and_pages(store, add):
    add("怎么退款", "在 App 里申请", category="售后")
    add("运费多少", "满 99 包邮", similar=("邮费贵吗",), category="配送", enabled=False)
    add("有折扣吗", "打 50% 的折", category="售后", valid_until=date(2020, 1, 1), other_answers=("没有",))
    search = store.entries.search

    assert questions(search("default", "app 退款")) == ["怎么退款"]
    assert questions(search("default", "邮费")) == questions(search("default", state="disabled")) == ["运费多少"]
    assert questions(search("default", "%")) == questions(search("default", state="expired")) == ["有折扣吗"]
    assert questions(search("default", state="flagged")) == ["有折扣吗"]
    assert store.entries.matching_ids("default", category="售后", state="enabled") == ["1", "3"]
    assert store.entries.categories("default") == {"售后": 2, "配送": 1}
    last = search("default", page=10**30, per_page=2)
    assert (questions(last), last.total, last.page, last.pages) == (["有折扣吗"], 3, 2, 2)


def test_search_puts_hits_in_a_question_before_hits_in_an_answer(store, add):
    add("怎么改签", "学生票也可以改签")
    add("学生票怎么买")

    assert questions(store.entries.search("default", "学生票")) == ["学生票怎么买", "怎么改签"]


def test_a_bulk_action_is_one_version_and_one_that_changes_nothing_is_none(store, add):
    ids = [add(f"问题{number}").id for number in range(3)]

    counts = [store.entries.change("default", ids, lambda e: replace(e, enabled=False), "停用") for _ in range(2)]

    assert counts == [3, 0]
    assert store.bots.get("default").version == 4


def test_bots_do_not_see_each_others_entries(store, add):
    store.bots.create("sales")
    add("怎么退款")
    add("怎么退款", "找销售", bot="sales")

    store.entries.delete("default", ["1"])

    assert [entry.answer for entry in store.entries.all("sales")] == ["找销售"]
