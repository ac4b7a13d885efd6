"""Format 1: the first tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def bot_id() -> sa.Column[Any]:
    return sa.Column("bot_id", sa.Integer, sa.ForeignKey("bots.id", ondelete="CASCADE"), nullable=False)


def upgrade() -> None:
    op.create_table(
        "bots",
        *required(sa.Integer, "id", "version", "revision", "next_id"),
        *required(sa.Text, "name", "origin"),
        *required(sa.JSON, "settings"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("name"),
    )
    op.create_table(
        "entries",
        bot_id(),
        *required(sa.Integer, "id", "revision"),
        *required(sa.Boolean, "sample", "flagged", "enabled"),
        sa.Column("valid_from", sa.Date),
        sa.Column("valid_until", sa.Date),
        *required(sa.Text, "key", "category", "question", "similar", "counter_examples", "related"),
        *required(sa.Text, "other_answers", "answer"),
        sa.PrimaryKeyConstraint("bot_id", "id"),
        sa.Index("entries_by_revision", "bot_id", "revision"),
        sa.Index("entries_by_key", "bot_id", "key"),
        sa.Index(
            "entries_by_category",
            "bot_id",
            "category",
            "id",
            "sample",
            "flagged",
            "enabled",
            "valid_from",
            "valid_until",
        ),
    )
    op.create_table(
        "versions",
        bot_id(),
        *required(sa.Integer, "number", "added", "changed", "removed"),
        *required(sa.DateTime, "at"),
        *required(sa.Text, "author", "note"),
        sa.PrimaryKeyConstraint("bot_id", "number"),
    )
    op.create_table(
        "changes",
        bot_id(),
        *required(sa.Integer, "version", "entry_id"),
        sa.Column("before", sa.JSON),
        sa.PrimaryKeyConstraint("bot_id", "version", "entry_id"),
        sa.Index("changes_by_entry", "bot_id", "entry_id", "version"),
    )
    op.create_table(
        "uploads",
        bot_id(),
        *required(sa.Text, "token", "name", "stage", "message"),
        *required(sa.DateTime, "at"),
        *required(sa.LargeBinary, "data"),
        sa.PrimaryKeyConstraint("token"),
    )
    op.create_table(
        "images", *required(sa.Text, "name"), *required(sa.LargeBinary, "data"), sa.PrimaryKeyConstraint("name")
    )
    op.create_table(
        "api_keys",
        *required(sa.Integer, "id"),
        bot_id(),
        *required(sa.Text, "label", "prefix", "digest"),
        *required(sa.DateTime, "created_at"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("digest"),
        sqlite_autoincrement=True,
    )
    op.create_table("secrets", *required(sa.Text, "name", "value"), sa.PrimaryKeyConstraint("name"))
    op.create_table(
        "questions",
        bot_id(),
        *required(sa.Text, "ask_id"),
        *required(sa.DateTime, "at"),
        *required(sa.Boolean, "refused", "handoff", "handled"),
        sa.Column("day", sa.Date),
        sa.Column("helpful", sa.Boolean),
        *(sa.Column(name, sa.Text) for name in ("key", "status", "first_id", "chosen_id", "text")),
        sa.PrimaryKeyConstraint("bot_id", "ask_id"),
        sa.Index("questions_by_time", "bot_id", "at"),
        sa.Index("questions_by_key", "bot_id", "key"),
    )
    op.create_table(
        "dismissals", bot_id(), *required(sa.Text, "page", "key"), sa.PrimaryKeyConstraint("bot_id", "page", "key")
    )
    op.create_table(
        "test_cases",
        bot_id(),
        *required(sa.Text, "key", "query", "expected", "kind"),
        sa.PrimaryKeyConstraint("bot_id", "key"),
    )
