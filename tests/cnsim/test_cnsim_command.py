import json
import subprocess
import sys
from unicodedata import east_asian_width

import pytest
from click.testing import CliRunner

from cnsim.cli import main

COMMAND = [sys.executable, "-c", "from cnsim.cli import main; main()"]


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, arguments, stdin)


def score(*arguments):
    return json.loads(run(*arguments, "--json").stdout)["score"]


def test_word_gives_the_chosen_measure_and_all_the_others():
    reply = json.loads(run("word", "人民", "群众", "--method", "cilin", "--json").stdout)

    assert reply["score"] == reply["measures"]["cilin"] == pytest.approx(0.9577, abs=5e-5)
    assert reply["hierarchy"] is False


def test_a_measure_that_lacks_a_word_scores_0_and_is_shown_as_unknown():
    assert score("word", "微信", "医生", "--method", "hownet") == 0
    assert ["hownet", "-"] in [line.split() for line in run("word", "微信", "医生").stdout.splitlines()]


def test_sentence_shows_the_conflict_in_columns_that_line_up():
    output = run("sentence", "怎么开通vip会员", "如何关闭vip会员").stdout

    pairs = output.split("\n\n")[2].splitlines()
    starts = {sum(1 + (east_asian_width(c) == "W") for c in line[: line.rindex(" ")]) for line in pairs}
    assert len(pairs) > 3
    assert len(starts) == 1
    assert "opposite: 开通 / 关闭" in output


@pytest.mark.parametrize("options", [["word"], ["sentence"], ["sentence", "--profile", "paper"]])
def test_standard_input_gives_the_scores_of_single_pairs(options):
    pairs = [("退款", "退钱"), ("发票", "天气")]
    as_saved = "\ufeff退款\t退钱\t9.0\r\n\r\n发票\t天气"
    expected = pytest.approx([score(*options, *pair) for pair in pairs], abs=1e-5)

    lines = [line.split("\t") for line in run(*options, stdin=as_saved).stdout.splitlines()]
    objects = map(json.loads, run(*options, "--json", stdin=as_saved).stdout.splitlines())

    assert [(a, b) for a, b, _ in lines] == pairs
    assert [float(value) for *_, value in lines] == expected
    assert [reply["score"] for reply in objects] == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [("好 坏".encode(), "a tab"), ("好\t坏".encode("gbk"), "not UTF-8"), (b"a\t" + b"b" * 501, "over 500")],
)
def test_a_bad_line_is_named_and_keeps_its_place(line, message):
    result = run("sentence", "--json", stdin=b"a\tb\n" + line + b"\na\ta\n")

    first, bad, last = map(json.loads, result.stdout.splitlines())
    assert first["score"] < last["score"]
    assert bad["error"].startswith("Line 2")
    assert message in result.stderr
    assert result.exit_code == 1


def test_each_line_is_answered_before_the_next_is_sent():
    with subprocess.Popen([*COMMAND, "word"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for pair in "好\t好", "坏\t坏":
            process.stdin.write(f"{pair}\n".encode())
            assert process.stdout.readline().decode() == f"{pair}\t1.000000\n"


@pytest.mark.parametrize(
    "arguments",
    [["word", "好", "坏", "--data-dir", "no-such-folder"], ["sentence", "长" * 501, "短"], ["warm", "localhost"]],
)
def test_an_error_is_one_line(arguments):
    result = run(*arguments)

    assert result.exit_code == 1
    assert result.stderr.startswith("Error: ")
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize("arguments", [["好"], ["好", " "]])
def test_half_a_pair_is_a_usage_error(arguments):
    assert "Give both A and B" in run("word", *arguments).stderr


def test_help_imports_nothing_heavy():
    code = "import sys, cnsim.cli; print(*sys.modules)"

    assert not {"numpy", "gensim", "redis"} & set(
        subprocess.check_output([sys.executable, "-c", code], text=True).split()
    )
