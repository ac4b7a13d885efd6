"""Files that await their preview, and how far their import has come. Any replica can take the next step."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from sqlalchemy import delete, insert, select, update

from qa_bot.store.bots import bot_id
from qa_bot.store.database import AnyRow, Database, Query
from qa_bot.store.errors import NotFoundError
from qa_bot.store.tables import bots, now, uploads

Stage = Literal["waiting", "reading", "comparing", "saving", "done", "failed"]

PERCENT: dict[Stage, int] = {"waiting": 0, "reading": 10, "comparing": 40, "saving": 60, "done": 100, "failed": 100}
RUNNING = ("reading", "comparing", "saving")
LIFETIME = timedelta(days=1)
LONGEST_STAGE = timedelta(minutes=3)  # after this, the process that ran the import is taken for dead


@dataclass(frozen=True, slots=True)
class Upload:
    """A file as the owner sent it."""

    token: str
    bot: str
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Progress:
    """Once an import has ended, `message` says what it did or why it failed."""

    stage: Stage
    percent: int
    message: str


class Uploads:
    """An upload is known by a token that cannot be guessed, and is kept for a day."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, bot: str, name: str, data: bytes) -> str:
        """Keep a file, and return its token."""
        token = secrets.token_hex(16)
        with self._database.write() as connection:
            connection.execute(delete(uploads).where(uploads.c.at < now() - LIFETIME))
            connection.execute(
                insert(uploads).values(token=token, bot_id=bot_id(connection, bot), name=name, data=data)
            )
        return token

    def get(self, token: str) -> Upload:
        """Return a kept file."""
        return Upload(
            token, *self._find(token, select(bots.c.name, uploads.c.name, uploads.c.data).join_from(uploads, bots))
        )

    def progress(self, token: str) -> Progress:
        """Return how far the file's import has come."""
        stage, message, at = self._find(token, select(uploads.c.stage, uploads.c.message, uploads.c.at))
        if stage in RUNNING and at < now() - LONGEST_STAGE:
            stage, message = "failed", "导入被中断，原有问答完好。请在“历史版本”中确认没有这次导入，然后重新导入。"
        return Progress(stage, PERCENT[stage], message)

    def claim(self, token: str) -> bool:
        """Mark the import as begun. Return False if it is running or done, as after a double click."""
        dead = uploads.c.stage.in_(RUNNING) & (uploads.c.at < now() - LONGEST_STAGE)
        idle = update(uploads).where(uploads.c.token == token, uploads.c.stage.in_(["waiting", "failed"]) | dead)
        with self._database.write() as connection:
            return connection.execute(idle.values(stage="reading", message="")).rowcount == 1

    def report(self, token: str, stage: Stage, message: str = "") -> None:
        """Note the stage that the import has reached."""
        with self._database.write() as connection:
            connection.execute(update(uploads).where(uploads.c.token == token).values(stage=stage, message=message))

    def delete(self, token: str) -> None:
        """Forget a file."""
        with self._database.write() as connection:
            connection.execute(delete(uploads).where(uploads.c.token == token))

    def _find(self, token: str, query: Query) -> AnyRow:
        with self._database.read() as connection:
            row = connection.execute(query.where(uploads.c.token == token, uploads.c.at >= now() - LIFETIME)).first()
        if row is None:
            raise NotFoundError("上传的文件已过期。请重新上传。")
        return row
