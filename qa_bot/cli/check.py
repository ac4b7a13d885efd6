"""`qa-bot check`."""

import json
from dataclasses import asdict
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cnsim.waiting import waiting
from qa_bot.cli.source import open_service, read_file
from qa_bot.ranking.tuning import Tuning
from qa_bot.settings import Settings

if TYPE_CHECKING:
    from qa_bot.faq import Reading, Remark
    from qa_bot.learning.findings import Finding


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--bot", help="A stored bot, in place of a file.  [default: default]")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@click.option("--strict", is_flag=True, help="Fail if there is a finding or a row that cannot be imported.")
def command(file: Path | None, bot: str | None, as_json: bool, strict: bool) -> None:
    """Find repeats, conflicts, misplaced similar questions and empty or expired answers. Nothing is changed."""
    if file and bot:
        raise click.UsageError("Give FILE or --bot, not both.")
    settings = Settings.from_env()
    reading = read_file(file) if file else None
    skipped, notes = (reading.skipped, reading.notes) if reading else ((), ())
    with waiting("正在检查"):
        count, findings = _of_file(reading, settings) if reading else _of_bot(bot or "default", settings)
    if as_json:
        report = {"entries": count, "findings": [finding.as_dict() for finding in findings]}
        remarks = {"skipped": list(map(asdict, skipped)), "notes": list(map(asdict, notes))}
        click.echo(json.dumps(report | remarks, ensure_ascii=False))
    else:
        _print_findings(findings)
        _print_remarks("无法导入的行", skipped)
        _print_remarks("文件里重复的行和其他提示", notes)
        click.echo(f"检查了 {count} 条问答，发现 {len(findings) + len(skipped)} 处问题。")
    if strict and (findings or skipped):
        raise SystemExit(1)


def _of_file(reading: "Reading", settings: Settings) -> tuple[int, list["Finding"]]:
    from qa_bot.learning.health import examine
    from qa_bot.models import load_similarity

    return len(reading.entries), examine(reading.entries, load_similarity(settings), Tuning(), date.today())


def _of_bot(name: str, settings: Settings) -> tuple[int, list["Finding"]]:
    from qa_bot.service import checks

    service = open_service(settings)
    return service.store.entries.count(name), checks.findings(service, name)


def _print_findings(findings: list["Finding"]) -> None:
    from qa_bot.faq.reading import excerpt
    from qa_bot.learning.findings import TITLES

    for kind, of_kind in groupby(findings, lambda finding: finding.kind):
        listed = list(of_kind)
        click.secho(f"{TITLES[kind]}（{len(listed)}）", bold=True)
        for finding in listed:
            if finding.wording:
                click.echo(f"  相似问：{excerpt(finding.wording)}")
            for entry in finding.entries:
                click.echo(
                    f"  [{entry.id}] {excerpt(entry.question)}" + f"（{entry.valid_until}）" * (kind == "expired")
                )
                for answer in (entry.answer, *entry.other_answers) if kind in ("conflict", "rival") else ():
                    click.echo(f"      答：{excerpt(answer)}")
            click.echo()


def _print_remarks(title: str, remarks: tuple["Remark", ...]) -> None:
    if remarks:
        click.secho(f"{title}（{len(remarks)}）", bold=True)
        click.echo("".join(f"  {remark.place}：{remark.reason}。{remark.text}\n" for remark in remarks))
