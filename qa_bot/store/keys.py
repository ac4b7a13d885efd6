"""API keys. Only a key's hash is kept."""

import secrets
from dataclasses import dataclass, fields
from datetime import datetime
from hashlib import sha256

from sqlalchemy import delete, insert, select

from qa_bot.store.bots import bot_id
from qa_bot.store.database import Database
from qa_bot.store.errors import InvalidError, NotFoundError
from qa_bot.store.rows import numbers
from qa_bot.store.tables import api_keys

MAX_LABEL_LENGTH = 100


@dataclass(frozen=True, slots=True)
class ApiKey:
    """What the owner can see of a key after making it."""

    id: int
    label: str
    prefix: str
    created_at: datetime


class Keys:
    """A key opens one bot."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, bot: str, label: str) -> str:
        """Make a key and return it. It cannot be read again."""
        if len(label) > MAX_LABEL_LENGTH:
            raise InvalidError(f"密钥的名称不能超过 {MAX_LABEL_LENGTH} 个字。")
        key = f"qab_{secrets.token_hex(24)}"
        with self._database.write() as connection:
            values = {"bot_id": bot_id(connection, bot), "label": label, "prefix": key[:10], "digest": _digest(key)}
            connection.execute(insert(api_keys).values(values))
        return key

    def all(self, bot: str) -> list[ApiKey]:
        """Return a bot's keys, oldest first."""
        query = select(*(api_keys.c[field.name] for field in fields(ApiKey))).order_by(api_keys.c.id)
        with self._database.read() as connection:
            return [
                ApiKey(*row) for row in connection.execute(query.where(api_keys.c.bot_id == bot_id(connection, bot)))
            ]

    def revoke(self, bot: str, id: int) -> None:
        """End a key at once, on every replica."""
        with self._database.write() as connection:
            query = delete(api_keys).where(api_keys.c.bot_id == bot_id(connection, bot))
            if not connection.execute(query.where(api_keys.c.id.in_(numbers([str(id)])))).rowcount:
                raise NotFoundError("没有这个密钥，它可能已被撤销。")

    def accepts(self, bot: str, key: str) -> bool:
        """Whether the key opens this bot."""
        query = "SELECT name FROM bots JOIN api_keys ON bot_id = bots.id WHERE digest = ?"
        return bool(self._database.peek(query, _digest(key)) == (bot,))


def _digest(key: str) -> str:
    # A fast hash will do: a key has 192 random bits.
    return sha256(key.encode(errors="replace")).hexdigest()
