"""The manual names everything that a user can type, and its links and commands work."""

import re
import shlex
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import cnsim.cli
import qa_bot.cli
from qa_bot.ranking.scoring import PART_LABELS

ROOT = Path(__file__).parent.parent
PAGES = {page: page.read_text("utf-8") for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}
MANUAL = "\n".join(PAGES.values())
PROGRAMS = {"qa-bot": qa_bot.cli.main, "cnsim": cnsim.cli.main}


def commands(group):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield from commands(command) if isinstance(command, click.Group) else [(name, command)]


def anchors(text):
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall("(?m)^#+ (.*)", text)}


@pytest.mark.parametrize("program", PROGRAMS)
def test_every_command_and_option_is_documented(program):
    for name, command in commands(PROGRAMS[program]):
        assert re.search(rf"(`|{program} |train ){name}\b", MANUAL), name
        options = [option for parameter in command.params for option in parameter.opts if option.startswith("--")]
        assert [option for option in options if option not in MANUAL] == [], name


def test_every_variable_that_the_source_reads_is_documented():
    source = "".join(path.read_text("utf-8") for name in ("qa_bot", "cnsim") for path in (ROOT / name).rglob("*.py"))

    assert [name for name in re.findall(r'"((?:QA_BOT|CNSIM)_[A-Z_]+)"', source) if name not in MANUAL] == []


def test_every_part_of_a_score_is_documented():
    assert [name for name in PART_LABELS if f"`{name}`" not in PAGES[ROOT / "docs/ranking.md"]] == []


def test_every_benchmark_that_is_named_exists():
    named = set(re.findall(r"-m benchmarks\.(\w+)", MANUAL))

    assert named
    assert named <= {path.stem for path in (ROOT / "benchmarks").glob("*.py")}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", PAGES[page])
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(PAGES[target]), anchor


def test_the_two_readmes_give_the_same_commands_and_figures():
    english, chinese = (PAGES[ROOT / name] for name in ("README.md", "README.zh.md"))

    for pattern in (r"(?m)^(?:python3|\.venv/bin/)[^#\n]*[^#\s]", r"(?m)(?<=\| )\**[\d,. /]+\**(?= \|)"):
        assert re.findall(pattern, english) == re.findall(pattern, chinese) != []


def test_the_readmes_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = re.findall(r"(?m)^\.venv/bin/(qa-bot ask|cnsim sentence) (.*)", PAGES[ROOT / "README.md"])

    assert len(examples) == 2
    for command, rest in examples:
        program, *words = shlex.split(f"{command} {rest}", comments=True)
        assert CliRunner().invoke(PROGRAMS[program], words).exit_code == 0
