"""Inserting rows that may be there already."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite


def upsert(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]], update: Sequence[str] = ()) -> None:
    """Insert rows that all have the same columns. A row that exists gets only the columns named in `update`."""
    if not rows:
        return
    insert = sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)
    values = {name: insert.excluded[name] for name in update}
    keys = list(table.primary_key)
    statement = (
        insert.on_conflict_do_update(index_elements=keys, set_=values) if update else insert.on_conflict_do_nothing()
    )
    connection.execute(statement, rows)
