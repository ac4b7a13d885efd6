"""The tables of the question log and the test set. A change here needs a migration; a test compares the two."""

from sqlalchemy import Boolean, Column, Date, Index, Table, Text

from qa_bot.store.tables import Moment, Prose, Texts, bot_column, metadata

# A reaction that arrives first makes the row, so the question's own columns may be empty for a moment.
questions = Table(
    "questions",
    metadata,
    bot_column(primary_key=True),
    Column("ask_id", Prose, primary_key=True),
    Column("at", Moment, nullable=False),
    Column("day", Date),  # in the bot's time zone
    Column("text", Prose),  # masked
    Column("key", Text),  # equal for the same question
    Column("status", Text),
    Column("first_id", Prose),  # the first candidate
    Column("chosen_id", Prose),
    Column("helpful", Boolean),
    Column("refused", Boolean, nullable=False, default=False),  # "none of these"
    Column("handoff", Boolean, nullable=False, default=False),
    Column("handled", Boolean, nullable=False, default=False),  # it has left the inbox
    Index("questions_by_time", "bot_id", "at"),
    Index("questions_by_key", "bot_id", "key"),
)

# What the owner does not want to see again: a question in the inbox, or a finding of the health check.
dismissals = Table(
    "dismissals",
    metadata,
    bot_column(primary_key=True),
    Column("page", Text, primary_key=True),
    Column("key", Prose, primary_key=True),
)

test_cases = Table(
    "test_cases",
    metadata,
    bot_column(primary_key=True),
    Column("key", Prose, primary_key=True),
    Column("query", Prose, nullable=False),
    Column("expected", Texts, nullable=False),
    Column("kind", Prose, nullable=False),
)
