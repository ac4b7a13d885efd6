"""The tables. A change here needs a migration; a test compares the two."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Date,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

SEPARATOR = "\x1f"
# PostgreSQL refuses NUL, and UTF-8 has no lone surrogates. JSON input can carry both.
UNSTORABLE = re.compile(f"[\0{SEPARATOR}\ud800-\udfff]")


class Prose(TypeDecorator[str]):
    """Text from outside, less the characters that a database cannot hold."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and UNSTORABLE.sub("", value)


class Texts(TypeDecorator[Sequence[str]]):
    """A tuple of texts in one column. Unlike JSON it escapes nothing, so LIKE can search it."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Sequence[str] | None, dialect: Dialect) -> str:
        return SEPARATOR.join(UNSTORABLE.sub("", text) for text in value) if value else ""

    def process_result_value(self, value: str | None, dialect: Dialect) -> tuple[str, ...]:
        return tuple(value.split(SEPARATOR)) if value else ()


class Moment(TypeDecorator[datetime]):
    """An aware time, kept as UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def now() -> datetime:
    """Return the present moment."""
    return datetime.now(UTC)


def bot_column(*, primary_key: bool = False) -> Column[Any]:
    """Return the column that ties a row to its bot, and deletes it with the bot."""
    return Column("bot_id", ForeignKey("bots.id", ondelete="CASCADE"), primary_key=primary_key, nullable=False)


metadata = MetaData()

bots = Table(
    "bots",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Prose, nullable=False, unique=True),
    Column("origin", Text, nullable=False),  # random: marks this bot's exports, and tells it from a namesake
    Column("version", Integer, nullable=False, default=0),  # of the FAQ
    Column("revision", Integer, nullable=False, default=0),  # of the settings
    Column("next_id", Integer, nullable=False, default=1),  # an entry's id is never used again
    Column("settings", JSON, nullable=False),
)

entries = Table(
    "entries",
    metadata,
    bot_column(primary_key=True),
    Column("id", Integer, primary_key=True),
    Column("revision", Integer, nullable=False),  # the version that last changed it
    Column("sample", Boolean, nullable=False),  # from the sample FAQ, and not edited since
    Column("key", Text, nullable=False),  # equal for the same standard question
    Column("flagged", Boolean, nullable=False),  # it has other answers
    Column("enabled", Boolean, nullable=False),
    Column("valid_from", Date),
    Column("valid_until", Date),
    Column("category", Prose, nullable=False),
    Column("question", Prose, nullable=False),
    Column("similar", Texts, nullable=False),
    Column("counter_examples", Texts, nullable=False),
    Column("related", Texts, nullable=False),
    Column("other_answers", Texts, nullable=False),
    Column("answer", Prose, nullable=False),
    Index("entries_by_revision", "bot_id", "revision"),
    Index("entries_by_key", "bot_id", "key"),
    # Holds all that the list counts and filters by, so that doing so never reads the answers.
    Index(
        "entries_by_category", "bot_id", "category", "id", "sample", "flagged", "enabled", "valid_from", "valid_until"
    ),
)

versions = Table(
    "versions",
    metadata,
    bot_column(primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("at", Moment, nullable=False, default=now),
    Column("author", Text, nullable=False),
    Column("note", Prose, nullable=False),
    Column("added", Integer, nullable=False),
    Column("changed", Integer, nullable=False),
    Column("removed", Integer, nullable=False),
)

# What an entry was before a version. What it became is in its next change, or else in `entries`.
changes = Table(
    "changes",
    metadata,
    bot_column(primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("entry_id", Integer, primary_key=True),
    Column("before", JSON(none_as_null=True)),
    Index("changes_by_entry", "bot_id", "entry_id", "version"),
)

uploads = Table(
    "uploads",
    metadata,
    Column("token", Prose, primary_key=True),
    bot_column(),
    Column("name", Prose, nullable=False),
    Column("stage", Text, nullable=False, default="waiting"),
    Column("message", Prose, nullable=False, default=""),
    Column("at", Moment, nullable=False, default=now, onupdate=now),
    Column("data", LargeBinary, nullable=False),
)

images = Table(
    "images",
    metadata,
    Column("name", Prose, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

api_keys = Table(
    "api_keys",
    metadata,
    Column("id", Integer, primary_key=True),
    bot_column(),
    Column("label", Prose, nullable=False),
    Column("prefix", Text, nullable=False),
    Column("digest", Text, nullable=False, unique=True),
    Column("created_at", Moment, nullable=False, default=now),
    sqlite_autoincrement=True,  # so that a stale "revoke" button cannot hit a newer key
)

secrets = Table(
    "secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
