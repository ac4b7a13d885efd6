"""`qa-bot restore`."""

from pathlib import Path

import click

from cnsim.waiting import waiting
from qa_bot.settings import Settings


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Discard what the database holds now.")
def command(file: Path, replace: bool) -> None:
    """Fill an empty database, SQLite or PostgreSQL, from a FILE that `qa-bot backup` made."""
    with waiting("Restoring"):
        from qa_bot.service.upkeep import restore

        count = restore(Settings.from_env(), file, replace=replace)
    click.echo(f"Restored {count} entries. The admin password and the API keys are those of the backup.")
