"""`qa-bot backup`."""

from pathlib import Path

import click

from qa_bot.settings import Settings


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Copy the whole database to FILE, also while serving. It holds secrets: keep it private."""
    from qa_bot.service.upkeep import back_up

    click.echo(f"Backed up {back_up(Settings.from_env(), file)} entries to {file}.")
