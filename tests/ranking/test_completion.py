import pytest

from qa_bot.faq.entry import Entry
from qa_bot.ranking.completion import Completer

FAQ = [
    Entry("1", "如何申请退款？", "…", similar=("怎么退钱",)),
    Entry("2", "退款多久到账", "…"),
    Entry("3", "怎么绑定银行卡", "…"),
    Entry("4", "App 闪退怎么办", "…"),
    Entry("5", "C++ 课程 (3.8版) 在哪", "…"),
    Entry("6", "如何重置密码", "…"),
    Entry("7", "积分怎么用", "…"),
]


def complete(typed, **options):
    return [entry.id for entry in Completer(FAQ).complete(typed, **options)]


def test_a_wording_that_starts_with_the_text_comes_before_one_that_only_holds_it():
    assert complete("退款") == ["2", "1"]


def test_a_similar_question_offers_its_entry_once():
    assert complete("退钱") == ["1"]
    assert complete("退") == ["2", "1", "4"]


@pytest.mark.parametrize("typed", ["tuikuan", "tui kuan", "tui'kuan", "TUIK", "tk", "tkuan", "退k", "腿宽"])
def test_pinyin_initials_mixtures_and_homophones_find_the_wording(typed):
    assert complete(typed) == ["2", "1"]


@pytest.mark.parametrize(("typed", "entry"), [("yinhang", "3"), ("银行k", "3"), ("chongzhi", "6"), ("appshantui", "4")])
def test_pinyin_is_read_as_people_type_it(typed, entry):
    assert complete(typed) == [entry]


@pytest.mark.parametrize("typed", ["uikuan", "退库", "停车", "", "  ", ".*", "(", "\ud800", "退款" * 30])
def test_other_text_finds_nothing(typed):
    assert complete(typed) == []


@pytest.mark.parametrize(("typed", "entry"), [("積分", "7"), ("ＡＰＰ闪", "4"), ("c++课程(3.8", "5")])
def test_script_width_case_and_punctuation_make_no_difference(typed, entry):
    assert complete(typed) == [entry]


def test_hidden_entries_are_passed_over_and_use_up_no_place():
    assert complete("退", limit=2, hidden={"2"}) == ["1", "4"]


def test_an_empty_faq_completes_nothing():
    assert Completer([]).complete("tk") == []
