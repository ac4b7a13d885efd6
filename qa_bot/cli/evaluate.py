"""`qa-bot eval`."""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cnsim.waiting import waiting
from qa_bot.cli.source import open_source, source_options
from qa_bot.ranking.tuning import Profile

if TYPE_CHECKING:
    from qa_bot.ranking.evaluation import Figures, Outcome


@click.command()
@click.argument("queries", type=click.Path(path_type=Path))
@source_options
@click.option("--json", "as_json", is_flag=True, help="Print the figures and the wrong answers as JSON.")
@click.option("--baseline", type=click.Path(path_type=Path), help="An earlier --json output: fail if now worse.")
@click.option("--tolerance", type=click.FloatRange(0), default=0.0, help="Points by which a figure may get worse.")
def command(
    queries: Path,
    faq: Path | None,
    bot: str | None,
    profile: Profile | None,
    as_json: bool,
    baseline: Path | None,
    tolerance: float,
) -> None:
    """Ask every question in QUERIES, and report the figures and the wrong answers.

    QUERIES is a spreadsheet with the columns 问题 and 标准问题, or JSON Lines with `query` and `expected`. An expected
    entry is given by its id or its question, and left empty where the FAQ has no answer.
    """
    from tqdm import tqdm

    from qa_bot.ranking.cases import read_cases
    from qa_bot.ranking.evaluation import figures, run, worsened

    before = _read_baseline(baseline) if baseline else {}
    source = open_source(faq, bot, profile)
    with waiting("正在读取测试问题"):
        entries = source.entries()
        asked = read_cases(queries, entries)
    cases = tqdm(asked, unit="question", delay=1, leave=False, disable=None)
    outcomes = run(cases, partial(source.ask, top=1, explain=False))
    now, questions = figures(outcomes), {entry.id: entry.question for entry in entries}
    wrong = [_describe(outcome, questions) for outcome in outcomes if outcome.wrong]
    if as_json:
        click.echo(json.dumps({"questions": len(outcomes), **now, "wrong": wrong}, ensure_ascii=False))
    else:
        for it in wrong:
            expected = " | ".join(entry["question"] for entry in it["expected"]) or "（不回答）"
            got = it["got"]["question"] if it["got"] else "（没有）"
            click.echo(f"{it['query']}\n  应当：{expected}\n  实际：{got}  ({it['status']}, {it['confidence']:.2f})")
        click.echo(f"\n{len(outcomes)} 个问题，{len(wrong)} 个答错。")
        for name, value in now.items():
            click.echo(f"{name:10}" + ("     -" if value is None else f"{value:6.1f}"))
    if worse := worsened(before, now, tolerance):
        changes = ", ".join(f"{name} {before[name]:.1f} → {now[name]:.1f}" for name in worse)
        raise click.ClickException(f"Worse than the baseline: {changes}.")


def _read_baseline(path: Path) -> "Figures":
    from qa_bot.ranking.evaluation import FIGURES

    try:
        saved = json.loads(path.read_bytes())
        return {name: None if saved[name] is None else float(saved[name]) for name in FIGURES}
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise click.ClickException(f"{path} is not an output of `qa-bot eval --json`: {error}") from error


def _describe(outcome: "Outcome", questions: dict[str, str]) -> dict[str, Any]:
    def named(id: str) -> dict[str, str]:
        return {"id": id, "question": questions[id]}

    reply = outcome.reply
    return {
        "query": outcome.case.query,
        "expected": [named(id) for id in sorted(outcome.case.expected)],
        "got": named(reply.candidates[0].entry.id) if reply.candidates else None,
        "status": reply.status,
        "confidence": reply.confidence,
    }
