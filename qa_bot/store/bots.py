"""The bots, and their settings."""

import re
import secrets
from dataclasses import asdict, dataclass

from sqlalchemy import Connection, delete, insert, select, update

from qa_bot.store.bot_settings import BotSettings
from qa_bot.store.database import AnyRow, Database
from qa_bot.store.errors import ConflictError, InvalidError, NotFoundError
from qa_bot.store.tables import bots

DEFAULT_BOT = "default"
NAME = re.compile("[a-z0-9][a-z0-9_-]{0,39}")

Stamp = tuple[str, int, int]


@dataclass(frozen=True, slots=True)
class Bot:
    """A bot as it was when it was read."""

    id: int
    name: str
    origin: str
    version: int  # of its FAQ
    revision: int  # of its settings
    next_id: int
    settings: BotSettings

    @property
    def stamp(self) -> Stamp:
        """What changes whenever anything about the bot does."""
        return self.origin, self.version, self.revision


class Bots:
    """Every bot in the database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Bot]:
        """Return the bots, oldest first."""
        with self._database.read() as connection:
            return [_bot(row) for row in connection.execute(select(bots).order_by(bots.c.id))]

    def get(self, name: str) -> Bot:
        """Return the bot of that name."""
        with self._database.read() as connection:
            return read_bot(connection, name)

    def stamp(self, name: str) -> Stamp:
        """Return the bot's current stamp, quickly enough to do so for every request."""
        query = "SELECT origin, version, revision FROM bots WHERE name = ?"
        stamp: Stamp | None = self._database.peek(query, name) if NAME.fullmatch(name) else None
        if stamp is None:
            raise _no_such_bot(name)
        return stamp

    def create(self, name: str, settings: BotSettings | None = None) -> Bot:
        """Add a bot with no entries."""
        with self._database.exclusive() as connection:
            return create_bot(connection, name, settings or BotSettings())

    def configure(self, name: str, settings: BotSettings, revision: int | None = None) -> Bot:
        """Replace the settings, unless they have changed since `revision` was read."""
        with self._database.write() as connection:
            bot = read_bot(connection, name, lock=True)
            if revision not in (None, bot.revision):
                raise ConflictError("这些设置刚被别人修改过。请重新打开页面，核对后再保存。")
            values = {"settings": asdict(settings), "revision": bot.revision + 1}
            connection.execute(update(bots).where(bots.c.id == bot.id).values(values))
            return read_bot(connection, name)

    def delete(self, name: str) -> None:
        """Delete a bot with all that belongs to it, its history too."""
        if name == DEFAULT_BOT:
            raise InvalidError("默认机器人不能删除。可以删除它的问答，或导入文件替换。")
        with self._database.write() as connection:
            connection.execute(delete(bots).where(bots.c.id == bot_id(connection, name)))


def read_bot(connection: Connection, name: str, *, lock: bool = False) -> Bot:
    """Return a bot. With `lock`, its other editors wait until this transaction ends."""
    query = select(bots).where(bots.c.name == name)
    row = connection.execute(query.with_for_update(key_share=True) if lock else query).first()
    if row is None or row.name != name:
        raise _no_such_bot(name)
    return _bot(row)


def bot_id(connection: Connection, name: str) -> int:
    """Return the number by which other tables refer to a bot."""
    return read_bot(connection, name).id


def create_bot(connection: Connection, name: str, settings: BotSettings) -> Bot:
    """Add a bot, inside an exclusive transaction."""
    if not NAME.fullmatch(name):
        raise InvalidError("机器人的标识只能用小写字母、数字、- 和 _，以字母或数字开头，最多 40 个字符，例如 sales。")
    if connection.scalar(select(bots.c.id).where(bots.c.name == name)):
        raise ConflictError(f"已经有一个叫 {name} 的机器人。请换一个标识。")
    connection.execute(insert(bots).values(name=name, origin=new_origin(), settings=asdict(settings)))
    return read_bot(connection, name)


def new_origin() -> str:
    """Return a mark that no other bot has."""
    return secrets.token_hex(8)


def _bot(row: AnyRow) -> Bot:
    settings = BotSettings.from_json(row.settings)
    return Bot(row.id, row.name, row.origin, row.version, row.revision, row.next_id, settings)


def _no_such_bot(name: str) -> NotFoundError:
    return NotFoundError(f"没有叫 {name[:40]!r} 的机器人。请核对标识，或先在管理后台创建它。")
