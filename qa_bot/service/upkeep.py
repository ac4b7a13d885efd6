"""Backing up and restoring. These work without a Service, which would give an empty database the sample FAQ."""

from contextlib import closing
from pathlib import Path

from qa_bot.settings import Settings
from qa_bot.store import backups
from qa_bot.store.database import Database


def back_up(settings: Settings, file: Path) -> int:
    """Copy the configured database to a file, and return the number of entries."""
    with closing(Database(settings.database)) as database:
        return backups.back_up(database, file)


def restore(settings: Settings, file: Path, *, replace: bool) -> int:
    """Fill the configured database from a backup, and return the number of entries."""
    with closing(Database(settings.database)) as database:
        return backups.restore(database, file, replace=replace)
