"""`qa-bot ask`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
import orjson

from cnsim.waiting import waiting
from qa_bot.cli.source import open_source, source_options
from qa_bot.ranking.question import MAX_TOP, QuestionError
from qa_bot.ranking.tuning import Profile

if TYPE_CHECKING:
    from qa_bot.ranking.reply import Reply

HEADINGS = {"suggest": "您是不是想问：", "none": "没有找到答案。最接近的是："}


@click.command()
@click.argument("question", required=False)
@source_options
@click.option("--top", type=click.IntRange(1, MAX_TOP), default=3, show_default=True, help="How many candidates.")
@click.option("--json", "as_json", is_flag=True, help="Print each reply as a line of JSON, as the API gives it.")
def command(
    question: str | None, faq: Path | None, bot: str | None, profile: Profile | None, top: int, as_json: bool
) -> None:
    """Answer QUESTION and show why. With no QUESTION, answer each line of standard input with one line."""
    source = open_source(faq, bot, profile)
    if question is not None:
        with waiting("正在回答"):  # an encoder or stanza is loaded only now
            reply = source.ask(question, top=top)
        click.echo(orjson.dumps(reply.as_dict()) if as_json else _in_full(reply))
        return
    from qa_bot.ranking.reply import Reply

    with waiting("正在准备"):
        source.warm()
    for line in click.open_file("-", encoding="utf-8-sig", errors="replace"):
        try:
            reply = source.ask(line.rstrip("\n"), top=top, explain=as_json)
            click.echo(orjson.dumps(reply.as_dict()) if as_json else _in_one_line(reply))
        except QuestionError as error:  # replies stay in step with the lines
            click.echo(
                orjson.dumps(Reply("none").as_dict() | {"error": str(error)}) if as_json else f"error\t0.00\t\t{error}"
            )


def _in_one_line(reply: "Reply") -> str:
    """Return the status, the confidence, the nearest entry's question and any answer, with tabs between."""
    question = reply.candidates[0].entry.question if reply.candidates else ""
    cells = reply.status, f"{reply.confidence:.2f}", question, reply.as_dict()["answer"] or ""
    return "\t".join(" ".join(cell.split()) for cell in cells)


def _in_full(reply: "Reply") -> str:
    if not reply.candidates:
        return "没有找到答案。"
    first = reply.candidates[0]
    lines = [f"{first.entry.answer}\n" if reply.status == "answer" else HEADINGS[reply.status]]
    lines += [f"{each.confidence:6.0%}  {each.entry.question}  [{each.entry.id}]" for each in reply.candidates]
    if why := first.breakdown:
        asked, stored = ([word["word"] for word in why["words"][side]] for side in ("question", "stored"))
        lines.append(f"\n为什么是“{first.matched}”：")
        lines += [f"{part['points']:+6.2f}  {part['label']}" for part in why["parts"] if abs(part["points"]) >= 0.005]
        bar = "" if why["no_match_score"] is None else f"（“都不合适”为 {why['no_match_score']:.2f}）"
        lines.append(f"{why['score']:6.2f}  合计{bar}；论文公式 {why['paper_score']:.2f}\n")
        lines += [
            f"{pair['score']:6.2f}  {asked[pair['question']]} — {stored[pair['stored']]}  ({pair['decided_by']})"
            for pair in why["pairs"]
        ]
        lines += [f"  冲突  {it['question']} — {it['stored']}  ({it['kind']})" for it in why["conflicts"]]
    return "\n".join(lines)
