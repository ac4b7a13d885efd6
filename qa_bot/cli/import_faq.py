"""`qa-bot import`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cnsim.waiting import waiting
from qa_bot.cli.source import open_service
from qa_bot.settings import Settings

if TYPE_CHECKING:
    from qa_bot.service.imports import Preview

STAGES = {"comparing": "正在和现有的问答比较", "saving": "正在保存"}


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--bot", default="default", show_default=True, help="It is created if there is none of that name.")
@click.option("--replace", is_flag=True, help="Also remove the entries that the file lacks.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(file: Path, bot: str, replace: bool, dry_run: bool, as_json: bool) -> None:
    """Merge a FAQ file into a bot, or replace its FAQ. A running server uses it at once."""
    with waiting("正在读取文件") as now:
        imports = open_service(Settings.from_env()).imports
        if dry_run:
            preview = imports.preview(bot, file, file.name, replace=replace, create=True)
        else:
            preview = imports.apply(
                bot, file, file.name, replace=replace, author="cli", create=True, report=lambda it: now(STAGES[it])
            )
    if as_json:
        click.echo(json.dumps(preview.as_dict() | {"bot": bot, "dry_run": dry_run}, ensure_ascii=False))
        return
    print_preview(preview)
    if dry_run:
        click.echo("这只是预览，没有做任何修改。")


def print_preview(preview: "Preview") -> None:
    """Print the columns taken, every skipped row, and the figures."""
    from qa_bot.faq import FIELDS

    reading = preview.reading
    for column in reading.columns:
        click.echo(f"列 {column.key} → {FIELDS[column.field]}")
    for remark in reading.skipped:
        click.echo(f"跳过 {remark.place}：{remark.reason}")
    for remark in (*reading.notes, *preview.plan.notes):
        click.echo(f"注意 {remark.place}：{remark.reason}")
    click.echo(f"文件中有 {len(reading.entries)} 条问答：{preview.summary}。导入后共 {len(preview.entries)} 条。")
