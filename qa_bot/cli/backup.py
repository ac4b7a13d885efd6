"""`qa-bot backup`."""

from pathlib import Path

import click

from cnsim.waiting import waiting
from qa_bot.settings import Settings


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Copy the whole database to FILE, also while serving. It holds secrets: keep it private."""
    with waiting("Backing up"):
        from qa_bot.service.upkeep import back_up

        count = back_up(Settings.from_env(), file)
    click.echo(f"Backed up {count} entries to {file}.")
