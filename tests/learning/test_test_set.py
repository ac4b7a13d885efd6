"""The test set, and its uses: the replay before an import and the choice of a threshold."""

import json
from io import BytesIO

import pytest
from click.testing import CliRunner

from qa_bot.cli import main
from qa_bot.faq import Entry
from qa_bot.learning.replay import Probe, replay
from qa_bot.learning.thresholds import Curve, Point
from qa_bot.ranking.cases import read_cases
from qa_bot.ranking.evaluation import Case, Outcome, figures
from qa_bot.ranking.reply import Candidate, Reply
from qa_bot.resources import resource
from qa_bot.service import checks

CASES = "问题,标准问题\n怎么申请退款,如何申请退款\n请问几点开门,怎么开发票\n今天天气好吗,\n"
FAQ = "问题,答案\n如何申请退款,在订单页申请\n怎么开发票,联系客服开票\n运费是多少,满百包邮\n几点开门,早上九点\n"


def upload(admin, text, **fields):
    return admin.open("test-set").press("上传", file=(BytesIO(text.encode("gbk")), "测试.csv"), **fields)


def test_an_uploaded_set_is_scored_with_the_wrong_answers_first(admin, shop):
    page = upload(admin, CASES)

    assert page.texts(".stat strong")[:2] == ["3", "50%"]
    assert page.texts("tbody tr")[0].startswith("请问几点开门 答错 应当：怎么开发票 实际：几点开门")
    assert page.press("移除").texts(".stat strong")[:2] == ["2", "100%"]


def test_a_bad_file_names_its_row_and_keeps_the_set(admin, service, shop):
    upload(admin, CASES)

    page = upload(admin, "问题,标准问题\n能停车吗,停车规则\n", replace="on")

    assert page.status == 422 and "第 2 行" in page.text
    assert len(service.store.cases.all("default")) == 3


def test_a_question_whose_entry_was_deleted_is_set_aside(admin, service, shop):
    upload(admin, CASES)
    service.store.entries.delete("default", ["2"])

    page = admin.open("test-set")

    assert "有 1 个问题应当命中的问答已被删除" in page.text and page.texts(".stat strong")[0] == "2"


@pytest.mark.parametrize("kind", ["xlsx", "jsonl"])
def test_an_export_reads_back_the_same_and_serves_the_eval_command(admin, service, shop, fill, tmp_path, kind):
    fill(("退货|换货怎么办", "七天内"))
    upload(admin, CASES)
    service.store.cases.save("default", [Case("=1+1 换货", frozenset("35"), "两个答案")])
    (tests := tmp_path / f"tests.{kind}").write_bytes(admin.open(f"test-set.{kind}").response.data)
    (faq := tmp_path / "faq.xlsx").write_bytes(service.export("default", "xlsx"))

    result = CliRunner().invoke(main, ["eval", str(tests), "--faq", str(faq), "--json"])

    assert read_cases(tests, service.store.entries.all("default")) == service.store.cases.all("default")
    assert json.loads(result.stdout)["questions"] == 4


def test_the_preview_shows_whose_answer_would_change_or_be_lost(admin, service, shop, log):
    log(service.store, "怎么申请退款", "answer", "1", "helpful")
    log(service.store, "请问几点开门", "answer", "4", times=3)
    log(service.store, "运费是多少", "answer", "3")
    log(service.store, "停车场在哪")
    changed = FAQ.replace("如何申请退款,在订单页申请", "停车场在哪,地下二层").replace("九点", "十点")

    page = admin.upload(changed).press("更新预览", mode="replace")

    assert page.texts("#replay h3") == [
        "失去回答怎么申请退款 原来是对的",
        "答案有改动请问几点开门",
        "新能回答停车场在哪",
    ]
    assert "重新问了 4 个" in page.text and "最近问了 3 次" in page.text
    assert service.ask("default", "怎么申请退款").status == "answer"


def test_a_right_entry_that_was_only_suggested_can_be_lost_too():
    entry, probe = Entry("1", "问", "答"), Probe("问", "confirmed", frozenset("1"))
    offered, nothing = Reply("suggest", (Candidate(entry, "问", 0.4),)), Reply("none")

    [shift] = replay([probe], lambda _: offered, lambda _: nothing).shifts

    assert (shift.effect, shift.breaks) == ("lost", True)
    assert replay([probe], lambda _: offered, lambda _: offered).shifts == []


def test_the_score_follows_a_change_to_the_faq(admin, service, shop):
    assert upload(admin, CASES).texts(".stat strong")[1] == "50%"

    service.store.entries.update("default", Entry("2", "怎么开发票", "找客服", similar=("请问几点开门",)))

    assert admin.open("test-set").texts(".stat strong")[1] == "100%"


def test_the_preview_says_when_nothing_changes_and_is_silent_without_questions(admin, shop):
    assert not admin.upload(FAQ).texts("#replay")

    upload(admin, CASES)

    assert "回答都没有变" in admin.upload(FAQ).text


def outcome(confidence, right, status="answer"):
    reply = Reply(status, (Candidate(Entry("1", "问", "答"), "问", confidence),))
    return Outcome(Case("问", frozenset("1" if right else "")), reply)


def test_the_curve_gives_the_most_right_answers_at_a_precision():
    sure = [outcome(0.9, True)] * 30 + [outcome(0.6, True)] * 15 + [outcome(0.6, False)] * 5
    curve = Curve(sure + [outcome(0.3, False)] * 40 + [outcome(0.95, False, "suggest")] * 10)

    assert curve.is_reliable
    assert curve.reaching(0.95) == Point(0.9, answers=30, right=30, examples=100)
    assert curve.reaching(0.9) == curve.reaching(0.4) == Point(0.6, answers=50, right=45, examples=100)
    assert curve.at(0.6).least_precision == pytest.approx(0.8085, abs=0.001)


def test_examples_that_are_all_right_are_not_enough():
    assert not Curve([outcome(0.5, True)] * 500).is_reliable


def test_with_few_examples_the_page_says_so_and_stored_wordings_do_not_count(admin, service, shop, log):
    upload(admin, CASES + "运费是多少？,运费是多少\n")
    log(service.store, "发票怎么开", "answer", "2", "helpful")
    log(service.store, "运费险是多少", "answer", "3", "unhelpful")
    log(service.store, "运费多少钱", "answer", "1", "unhelpful")  # a complaint of an answer that is no longer given

    page = admin.open("thresholds")

    assert "例子还太少" in page.text and "现在有 5 个" in page.text and not page.texts(".chart")


def test_an_adopted_threshold_gives_the_precision_that_was_shown(admin, service):
    entries = service.imports.apply("default", resource("faq_data") / "sample.csv", "sample.csv").entries
    cases = read_cases(resource("faq_data").parent / "training_data/messages/sample.jsonl", entries)
    service.store.cases.save("default", cases)
    point = checks.curve(service, "default").reaching(0.8)

    page = admin.open("thresholds").press("采用", threshold=str(point.threshold))

    assert "使用中" in page.text and page.texts(".chart polyline")
    assert service.bot("default").settings.tuning.answer_threshold == point.threshold
    measured = figures(checks.outcomes(service, "default", cases))["precision"]
    assert measured == pytest.approx(100 * point.precision, abs=1)
