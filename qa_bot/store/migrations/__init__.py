"""Bringing a database to this release's format."""

from pathlib import Path

from filelock import FileLock
from sqlalchemy import Connection, inspect, text

from qa_bot.errors import UserError
from qa_bot.store.database import Database

FORMAT = 1  # the last revision in versions/


def stored_format(database: Database) -> int:
    """Return the database's format, or 0 if it is empty. One from a newer release is refused."""
    if database.file and not database.file.exists():
        return 0
    with database.read() as connection:
        found = _format(connection)
    if found > FORMAT:
        raise UserError(
            f"The database {database.name} is from a newer qa-bot (format {found}; this release reads up to {FORMAT}),"
            " and was left as it is. Upgrade qa-bot, or restore a backup that this release made."
        )
    return found


def migrate(database: Database) -> None:
    """Create or upgrade the tables in one transaction. Of processes that start together, one does it."""
    if stored_format(database) == FORMAT:
        return
    from alembic import command  # slow to import, and seldom needed
    from alembic.config import Config

    if database.file:
        _create_file(database, database.file)
    with database.exclusive() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
        command.upgrade(config, str(FORMAT))


def _format(connection: Connection) -> int:
    if not inspect(connection).has_table("qa_bot_format"):
        return 0
    return int(connection.scalar(text("SELECT version_num FROM qa_bot_format")) or 0)


def _create_file(database: Database, file: Path) -> None:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # SQLite does not wait its turn to change the journal mode.
        with FileLock(f"{file}.lock"):
            if not file.exists():
                file.touch(mode=0o600)  # it will hold the secret key
            with database.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")  # readers never wait for a writer
    except OSError as error:
        raise UserError(f"Cannot create {file}: {error.strerror}. Set QA_BOT_DATA_DIR to a writable folder.") from None
