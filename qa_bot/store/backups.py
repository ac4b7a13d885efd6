"""Backups. One is a SQLite file whichever database it came from, so it is also the way from one kind to the other."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, delete, func, insert, select, update

from qa_bot.errors import UserError
from qa_bot.store import questions_tables  # noqa: F401 - puts its tables on `metadata`
from qa_bot.store.bots import new_origin
from qa_bot.store.database import Database
from qa_bot.store.migrations import migrate, stored_format
from qa_bot.store.tables import bots, entries, metadata, uploads
from qa_bot.whole_files import writing_whole


def back_up(database: Database, file: Path) -> int:
    """Write one consistent state of the database to a file, and return the number of entries in it."""
    if not stored_format(database):
        raise UserError(f"There is no database at {database.name}. Set the variables that the server runs with.")
    if database.file and database.file.resolve() == file.resolve():
        raise UserError(f"{file} is the database itself. Choose another name for the backup.")
    migrate(database)
    with writing_whole(file) as draft, closing(Database(draft)) as backup:
        migrate(backup)
        with database.read() as source, backup.write() as target:
            return _copy(source, target)


def restore(database: Database, file: Path, *, replace: bool) -> int:
    """Make the database what the backup holds, in one transaction, and return the number of entries."""
    with TemporaryDirectory() as folder, closing(_open_copy(file, Path(folder, "backup"))) as backup:
        migrate(backup)
        migrate(database)
        with backup.read() as source, database.exclusive() as target:
            if target.scalar(select(bots.c.id)) and not replace:
                raise UserError(f"The database {database.name} is not empty. Add --replace to discard what it holds.")
            for table in reversed(metadata.sorted_tables):
                target.execute(delete(table))
            count = _copy(source, target)
            # Version numbers and ids that were given out after the backup will now be given out again. A new
            # origin keeps running servers, and exports made since, from taking the new ones for the old.
            for id in target.scalars(select(bots.c.id)).all():
                target.execute(update(bots).where(bots.c.id == id).values(origin=new_origin()))
            return count


def _open_copy(file: Path, copy: Path) -> Database:
    """An older backup has to be upgraded, which must not touch the file itself."""
    if not file.is_file():
        raise UserError(f"There is no file {file}. Name one that `qa-bot backup` made.")
    try:
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(copy)) as target:
            source.execute("SELECT version_num FROM qa_bot_format")
            source.backup(target)
    except sqlite3.Error as error:
        raise UserError(f"{file} is not a whole backup ({error}). Name one that `qa-bot backup` made.") from None
    return Database(copy)


def _copy(source: Connection, target: Connection) -> int:
    for table in metadata.sorted_tables:
        if table is uploads:
            continue
        for rows in source.execute(select(table).execution_options(yield_per=200)).mappings().partitions():
            target.execute(insert(table), [dict(row) for row in rows])
        if target.dialect.name == "postgresql" and (id := table.autoincrement_column) is not None:
            target.execute(select(func.setval(func.pg_get_serial_sequence(table.name, id.name), func.max(id))))
    return target.execute(select(func.count()).select_from(entries)).scalar_one()
