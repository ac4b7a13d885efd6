"""What an import would change."""

from dataclasses import replace
from datetime import date

from qa_bot.faq import Entry, plan_import, read_faq, write_faq

REFUND = Entry("7", "怎么退款？", "甲", ("退钱",), ("怎么退货",), (), "售后", ("8",), False, None, date(2030, 1, 1))
POSTAGE = Entry("8", "运费多少", "乙")


def plan(data, stored=(REFUND, POSTAGE), **options):
    return plan_import(stored, read_faq(data.encode() if isinstance(data, str) else data), origin="mine", **options)


def test_a_merge_changes_what_the_file_gives_and_adds_to_the_lists():
    result = plan("问题,答案,相似问,分类,启用\n怎麼退款,新,退费,,")

    assert result.changed == ((REFUND, replace(REFUND, answer="新", similar=("退钱", "退费"))),)
    assert not result.added + result.removed


def test_a_stated_switch_is_taken():
    assert plan("问题,答案,启用\n怎么退款,甲,是").changed[0][1] == replace(REFUND, enabled=True)


def test_another_files_ids_name_nothing():
    exported_elsewhere = write_faq([Entry("7", "几点开门", "九点")], "jsonl", "theirs")

    for data in ("id,问题,答案\n7,几点开门,九点", exported_elsewhere):
        result = plan(data, next_id=20)
        assert (result.added, result.changed) == ((Entry("20", "几点开门", "九点"),), ())


def test_the_bots_own_export_can_reword_a_question():
    reworded = replace(REFUND, question="退款流程")

    assert plan(write_faq([reworded], "xlsx", "mine")).changed == ((REFUND, reworded),)


def test_rows_added_to_an_export_are_new_whatever_their_ids():
    text = "编号,标准问题,答案,导出标记\n8,几点开门,九点,\n7,怎么退款？,甲,qa-bot:mine\n7,在哪停车,地下,qa-bot:mine"

    result = plan(text)

    assert [(e.id, e.question) for e in result.added] == [("9", "几点开门"), ("10", "在哪停车")]
    assert (result.changed, result.unchanged) == ((), 1)


def test_replacing_keeps_matched_ids_and_says_what_goes():
    result = plan("问题,答案\n怎么退款？,甲", replace=True)

    assert (result.changed, result.removed) == (((REFUND, Entry("7", "怎么退款？", "甲")),), (POSTAGE,))


def test_related_entries_are_found_in_the_file_or_the_store_or_reported():
    result = plan("id,问题,答案,关联问题\n1,几点开门,九点,2##运费多少？##8\n2,在哪停车,地下,几点开门")

    assert [(e.id, e.related) for e in result.added] == [("9", ("10", "8")), ("10", ("9",))]
    assert [(note.place, "“8”" in note.reason) for note in result.notes] == [("第 2 行", True)]


def test_the_owners_choice_among_a_files_answers_stands():
    after = plan("问题,答案\n运费多少,甲\n运费多少,乙").changed[0][1]

    assert (after.answer, after.other_answers) == ("乙", ("甲",))


def test_a_wording_that_the_owner_made_a_counter_example_does_not_come_back():
    assert plan("问题,答案,相似问\n怎么退款,甲,怎么退货").changed == ()


def test_importing_a_file_again_changes_nothing():
    text = "id,问题,答案\n1,能退吗,甲\n2,能退吗？,乙\n3,运费,丙\n4,运费,丁"
    first = plan(text, stored=())

    again = plan(text, stored=first.added)

    assert (again.added, again.changed, again.unchanged) == ((), (), len(first.added))
