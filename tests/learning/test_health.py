import json
from collections import Counter
from datetime import date

import numpy as np
import pytest
from click.testing import CliRunner

from qa_bot.cli import main
from qa_bot.faq import Entry, read_faq
from qa_bot.learning.health import examine
from qa_bot.learning.neighbours import all_pairs, find_neighbours
from qa_bot.ranking.evaluation import Case
from qa_bot.ranking.reading import Reader
from qa_bot.ranking.space import Space
from qa_bot.ranking.tuning import Tuning
from qa_bot.resources import resource
from tests.fixtures.service import default_similarity

TODAY = date(2030, 6, 1)
STEPS = "请打开手机客户端，进入“我的”页面，按提示操作即可。"


def found(*entries):
    entries = [Entry(str(n), *it) if isinstance(it, tuple) else it for n, it in enumerate(entries, 1)]
    findings = examine(entries, default_similarity(), Tuning(), TODAY)
    return [(finding.kind, *(entry.id for entry in finding.entries)) for finding in findings]


def check(*arguments, **environment):
    return CliRunner().invoke(main, ["check", *map(str, arguments)], env=environment)


def test_one_question_with_two_answers_is_a_conflict():
    assert found(("几点开门", "九点"), ("营业时间", "十点", ("几點開門？",))) == [("conflict", "1", "2")]
    assert found(Entry("1", "几点开门", "九点", other_answers=("十点",))) == [("conflict", "1")]


def test_near_copies_are_found():
    assert found(("网站提供哪些服务", STEPS), ("网站都提供哪些服务？", STEPS + "谢谢")) == [("copy", "1", "2")]


def test_answers_that_differ_only_in_a_figure_are_not_copies():
    assert found(("退票费是多少", STEPS + "收 5 元"), ("退票费是多少？", STEPS + "收 8 元")) == [("conflict", "1", "2")]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("如何开通会员自动续费", "如何关闭会员自动续费"),
        ("3.2版客户端怎么升级", "3.8版客户端怎么升级"),
        ("可以用微信支付车票吗", "可以用支付宝支付车票吗"),
        ("网上取票不成功怎么办", "网上退票不成功怎么办"),
    ],
)
def test_twins_are_left_alone_even_with_the_same_answer(a, b):
    assert found((a, STEPS), (b, STEPS)) == []


def test_a_similar_question_that_belongs_elsewhere_is_found():
    assert found(("几点开门", "九点", ("电子发票怎么开具呢",)), ("怎么开具电子发票", "找客服")) == [
        ("misplaced", "1", "2")
    ]


def test_empty_and_expired_answers_are_found():
    expired = Entry("5", "春节放假吗", "放假", valid_until=date(2030, 5, 31))
    answers = ("几点开门", "待补充。"), ("运费多少", "—"), ("有押金吗", "无"), ("地图", "![](/images/a.png)")

    assert found(*answers, expired) == [("empty", "1"), ("empty", "2"), ("expired", "5")]


def test_entries_that_never_answer_on_the_same_day_do_not_clash():
    summer, autumn = (
        Entry("1", "几点开门", "八点", valid_until=date(2030, 8, 31)),
        Entry("2", "几点开门", "九点", valid_from=date(2030, 9, 1)),
    )

    assert found(summer, autumn, Entry("3", "几点开门", "十点", enabled=False)) == []
    assert found() == []


def test_the_sample_faq_is_healthy():
    assert check(resource("faq_data") / "sample.csv", "--strict").exit_code == 0


def test_the_search_for_neighbours_agrees_with_comparing_all_pairs(shared):
    entries = read_faq(shared / "faq-suite/general/faq.jsonl").entries
    words = Reader(Tuning()).words
    space = Space([words(entry.question) for entry in entries], default_similarity().lexicon.vectors)
    likeness = all_pairs(space.sparse, space.dense)
    np.fill_diagonal(likeness, 0)
    close = likeness.max(1) >= 0.6

    nearest = find_neighbours(space, 4).likeness[:, 0]

    assert close.sum() > 50 and np.isclose(nearest, likeness.max(1), atol=1e-4)[close].mean() > 0.95


def test_the_railways_repeats_and_conflicts_are_found_and_its_twins_are_not(shared):
    report = json.loads(check(shared / "owner-files/railway-12306.xlsx", "--json").stdout)

    kinds = Counter(finding["kind"] for finding in report["findings"])
    pairs = [{entry["question"] for entry in finding["entries"]} for finding in report["findings"]]
    assert kinds["conflict"] >= 30 and 20 <= kinds["copy"] <= 50 and kinds["rival"] <= 15
    assert {"12306网站提供哪些服务？", "12306网站都提供哪些服务？"} in pairs
    assert {"如何订阅“中国铁路行程提醒服务”？", "如何退订已订阅的“中国铁路行程提醒服务”？"} not in pairs
    assert sum("同一个问题" in note["reason"] for note in report["notes"]) >= 40


def test_the_command_names_the_rows_and_fails_only_when_strict(tmp_path):
    file = tmp_path / "faq.csv"
    file.write_text("问题,答案\n几点开门,九点\n几点开门,十点\n运费多少,\n", "utf-8")

    result = check(file)

    assert result.exit_code == 0 and check(file, "--strict").exit_code == 1
    assert all(
        text in result.stdout for text in ("同一个问题，答案不同（1）", "答：十点", "第 3 行", "第 4 行", "2 处问题")
    )


def test_the_command_checks_a_stored_bot(settings, fill):
    fill(("几点开门", "待补充"))
    environment = {"QA_BOT_DATA_DIR": str(settings.data_dir)}

    assert json.loads(check("--json", **environment).stdout)["findings"][0]["kind"] == "empty"
    assert "没有叫 'sales' 的机器人" in check("--bot", "sales", **environment).output


def test_merging_keeps_the_wordings_links_and_tests_of_both(admin, service, fill):
    fill(
        ("网站提供哪些服务", STEPS),
        ("网站都提供哪些服务", STEPS, ("能干啥",)),
        Entry("", "你是谁", "客服", related=("2",)),
    )
    service.store.cases.save("default", [Case("有啥服务", frozenset("2"))])

    page = admin.open("health").press("合并，用这个答案")

    kept, linking = service.store.entries.all("default")
    assert kept.wordings == ("网站提供哪些服务", "网站都提供哪些服务", "能干啥") and linking.related == ("1",)
    assert "没有发现问题" in page.text and "应当：网站提供哪些服务" in admin.open("test-set").text


def test_an_answer_is_chosen_in_one_click_but_not_from_a_stale_page(admin, service, fill):
    fill(Entry("", "几点开门", "九点", other_answers=("十点",)))
    page = admin.open("health")

    page.press("只留这个答案", number="1")

    assert page.press("只留这个答案").status == 409
    assert service.store.entries.all("default") == [Entry("1", "几点开门", "十点")]


def test_a_misplaced_wording_is_moved_in_one_click(admin, service, fill):
    fill(("几点开门", "九点", ("电子发票怎么开具呢",)), ("怎么开具电子发票", "找客服"))

    admin.open("health").press("移到这条")

    assert [entry.similar for entry in service.store.entries.all("default")] == [(), ("电子发票怎么开具呢",)]


def test_a_dismissed_finding_stays_away_until_it_is_restored(admin, fill):
    fill(("几点开门", "待补充"))

    page = admin.open("health").press("没问题，忽略")

    assert "没有发现问题" in page.text
    assert "答案是空的（1）" in page.press("恢复忽略过的提示").text
