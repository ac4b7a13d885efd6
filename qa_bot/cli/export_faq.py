"""`qa-bot export`."""

from pathlib import Path
from typing import Literal

import click

from cnsim.waiting import waiting
from qa_bot.cli.source import open_service
from qa_bot.errors import UserError
from qa_bot.settings import Settings
from qa_bot.whole_files import writing_whole

FORMATS: dict[str, Literal["xlsx", "jsonl"]] = {".xlsx": "xlsx", ".jsonl": "jsonl"}


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--bot", default="default", show_default=True)
def command(file: Path, bot: str) -> None:
    """Write a bot's FAQ to FILE, as Excel (.xlsx) or JSON Lines (.jsonl)."""
    if file.suffix.lower() not in FORMATS:
        raise UserError(f"Cannot export to {file.name}. End the name in {' or '.join(FORMATS)}.")
    with waiting("正在导出"):
        data = open_service(Settings.from_env()).export(bot, FORMATS[file.suffix.lower()])
    with writing_whole(file) as draft:
        draft.write_bytes(data)
    click.echo(f"已导出到 {file}")
