"""`qa-bot ask` and `qa-bot eval`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from qa_bot.cli import main
from qa_bot.faq import write_sheets

FAQ = "编号,问题,答案\na,如何申请退款,在订单页申请。\nb,运费怎么计算,满 99 元包邮。\nc,发票怎么开,在订单页开具。\n"
CASES = [["发票如何开", "发票怎么开"], ["运费怎么算", "b"], ["怎么申请退款", "b"], ["今天天气好吗", ""]]
FIGURES = {"top-1": 200 / 3, "precision": 200 / 3, "answered": 200 / 3, "false": 0}


@pytest.fixture
def qa_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QA_BOT_DATA_DIR", str(tmp_path / "data"))
    Path("faq.csv").write_text(FAQ, "utf-8")
    return lambda *words, input=None: CliRunner().invoke(main, words, input, catch_exceptions=False)


def test_ask_prints_the_answer_and_why_and_stores_nothing(qa_bot):
    printed = qa_bot("ask", "--faq", "faq.csv", "运费怎么算").stdout

    assert printed.startswith("满 99 元包邮。")
    assert "句法树相似度" in printed
    assert "运费 — 运费" in printed
    assert not Path("data").exists()


def test_ask_gives_one_reply_for_each_line_even_a_bad_one(qa_bot):
    lines = "\ufeff运费怎么计算\r\n\n" + "长" * 501 + "\n发票如何开"

    replies = list(map(json.loads, qa_bot("ask", "--faq", "faq.csv", "--json", input=lines).stdout.splitlines()))

    assert [reply["answer"] for reply in replies] == ["满 99 元包邮。", None, None, "在订单页开具。"]
    assert replies[0]["candidates"][0]["id"] == "b"
    assert "最多 500 个字" in replies[2]["error"]
    assert len(qa_bot("ask", "--faq", "faq.csv", input=lines).stdout.splitlines()) == 4


def test_ask_replies_to_a_line_before_the_next_is_typed(qa_bot):
    command = [Path(sys.executable).with_name("qa-bot"), "ask", "--faq", "faq.csv"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        print("发票怎么开", file=process.stdin, flush=True)

        assert process.stdout.readline() == "answer\t1.00\t发票怎么开\t在订单页开具。\n"


def test_a_stored_bot_scores_as_its_file_does(qa_bot):
    qa_bot("import", "faq.csv")

    stored, file = (json.loads(qa_bot("ask", "运费多少", "--json", *it).stdout) for it in ([], ["--faq", "faq.csv"]))

    assert [it["breakdown"] for it in stored["candidates"]] == [it["breakdown"] for it in file["candidates"]]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["ask", "你好", "--faq", "nowhere.csv"], "nowhere.csv"),
        (["ask", " ", "--faq", "faq.csv"], "问题是空的"),
        (["ask", "你好", "--bot", "nobody"], "nobody"),
        (["eval", "nowhere.xlsx", "--faq", "faq.csv"], "nowhere.xlsx"),
        (["eval", "faq.csv", "--faq", "faq.csv", "--baseline", "faq.csv"], "qa-bot eval --json"),
    ],
)
def test_a_mistake_gets_one_line_with_its_cause(qa_bot, words, cause):
    result = qa_bot(*words)

    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)
    assert cause in result.stderr


@pytest.mark.parametrize(
    "data",
    [
        "\n".join(json.dumps({"query": query, "expected": expected or None}) for query, expected in CASES).encode(),
        "\n".join(map(",".join, CASES)).encode("gbk"),
        "\n".join(map(";".join, [["Expected", "Query"], [], *(case[::-1] for case in CASES)])).encode("utf-8-sig"),
        write_sheets({"测试": [["一月的测试"], ["问题", "标准问题"], *CASES]}),
    ],
    ids=["JSON Lines", "GBK with no header", "other order and separator", "workbook with a title"],
)
def test_eval_reports_the_figures_and_the_wrong_answers(qa_bot, data):
    Path("cases").write_bytes(data)

    report = json.loads(qa_bot("eval", "cases", "--faq", "faq.csv", "--json").stdout)

    assert {name: report[name] for name in FIGURES} == pytest.approx(FIGURES)
    assert [(wrong["query"], wrong["got"]["id"]) for wrong in report["wrong"]] == [("怎么申请退款", "a")]


def test_eval_names_the_row_of_an_entry_that_the_faq_lacks(qa_bot):
    Path("cases.csv").write_text("问题,标准问题\n发票如何开,发票怎么开\n怎么换货,如何换货\n", "utf-8")

    assert "第 3 行：知识库里没有“如何换货”" in qa_bot("eval", "cases.csv", "--faq", "faq.csv").stderr


def test_eval_fails_when_the_faq_gets_worse_than_a_baseline(qa_bot):
    Path("cases.csv").write_text("问题,标准问题\n发票如何开,c\n运费怎么算,b\n", "utf-8")
    Path("before.json").write_text(qa_bot("eval", "cases.csv", "--faq", "faq.csv", "--json").stdout, "utf-8")
    check = ["eval", "cases.csv", "--faq", "faq.csv", "--baseline", "before.json"]
    assert qa_bot(*check).exit_code == 0

    Path("faq.csv").write_text(FAQ.replace("发票怎么开,在订单页开具", "门店在哪里,请看地图"), "utf-8")
    result = qa_bot(*check)

    assert result.exit_code == 1
    assert "answered 100.0 → 50.0" in result.stderr


def test_eval_agrees_with_the_suites_own_scorer(qa_bot, shared):
    task = shared / "faq-suite/contrast"
    ask = [Path(sys.executable).with_name("qa-bot"), "ask", "--json", "--faq", "{}"]
    scorer = [sys.executable, shared.parent / "tools/score.py", task, "--", *ask]
    theirs = subprocess.run(scorer, capture_output=True, text=True, check=True).stdout.split()[-5:]

    ours = json.loads(qa_bot("eval", str(task / "test.jsonl"), "--faq", str(task / "faq.jsonl"), "--json").stdout)

    assert [f"{ours[name]:.1f}" for name in ("top-1", "AP", "precision", "answered", "false")] == theirs
