"""Run by Alembic, inside the transaction that `migrate` opened."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], version_table="qa_bot_format")
context.run_migrations()
