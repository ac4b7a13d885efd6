"""Connections and transactions, alike on SQLite and PostgreSQL."""

import json
import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, PoolProxiedConnection, Row, Select, create_engine, event, exc, make_url

from qa_bot.errors import UserError
from qa_bot.store.errors import UnavailableError

logger = logging.getLogger(__name__)

Query = Select[*tuple[Any, ...]]
AnyRow = Row[*tuple[Any, ...]]

WRITE_PATIENCE = 60  # seconds that a write waits for another, such as a large import
QUIET_SECONDS = 5
EXCLUSIVE_LOCK = 0x71615F626F74  # any number that other users of the PostgreSQL database are unlikely to lock
REFUSALS = {"42501", "25006", "42P07"}  # PostgreSQL's codes: no right, read-only, another program's table

# The driver is in autocommit mode, so that each kind of transaction can begin in its own way.
BEGIN = {
    "sqlite": {"read": "BEGIN", "write": "BEGIN IMMEDIATE", "exclusive": "BEGIN IMMEDIATE"},
    "postgresql": {
        "read": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        "write": "BEGIN",
        "exclusive": f"BEGIN; SELECT pg_advisory_xact_lock({EXCLUSIVE_LOCK})",
    },
}


class Database:
    """A pool of connections. Making one connects to nothing and creates nothing."""

    def __init__(self, address: str | Path) -> None:
        try:
            url = URL.create("sqlite", database=str(address)) if isinstance(address, Path) else make_url(address)
        except (exc.ArgumentError, ValueError):
            raise UserError("QA_BOT_DATABASE_URL is malformed. Try postgresql://user:password@host/database.") from None
        self.file = Path(url.database or "") if url.drivername == "sqlite" else None
        self.name = str(self.file or url.set(query={}))  # for messages: str() hides the password
        self.engine = _sqlite(url) if self.file else _postgresql(url)
        self._quiet_until = 0.0
        self._peeker: PoolProxiedConnection | None = None
        self._peeking = threading.Lock()  # two queries at once on a connection would both see the older state

    def read(self) -> AbstractContextManager[Connection]:
        """Return a transaction that sees one state of the database throughout."""
        return self._transaction("read")

    def write(self) -> AbstractContextManager[Connection]:
        """Return a transaction that is on disk when the block ends, or leaves no trace if the block raises."""
        return self._transaction("write")

    def exclusive(self) -> AbstractContextManager[Connection]:
        """Return a write transaction that takes turns with its like, for what only one process may do."""
        return self._transaction("exclusive")

    def peek(self, query: str, parameter: str) -> Any:
        """Return a query's first row straight from the driver, in a tenth of the time that `read` takes."""
        if not self.file:
            with self._outages(), closing(self.engine.raw_connection()) as connection:
                return _first_row(connection, query.replace("?", "%s"), parameter)
        with self._outages(), self._peeking:  # SQLite answers in less time than the pool takes to lend a connection
            self._peeker = self._peeker or self.engine.raw_connection()
            return _first_row(self._peeker, query, parameter)

    def close(self) -> None:
        """Close the idle connections. The next use opens new ones."""
        with self._peeking:
            if self._peeker:
                self._peeker.close()
            self._peeker = None
        self.engine.dispose()

    def damage(self) -> str | None:
        """Return the first fault in a SQLite file's structure, if it has one."""
        with self.read() as connection:
            verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() if self.file else "ok"
        return None if verdict == "ok" else " ".join(str(verdict).split())

    def explain(self, cause: BaseException | None) -> str:
        """Return what an operator should know of a driver's error."""
        advice = (
            "Move it away, and restore a backup" if _is_damage(cause) else "Check its server, disk space and rights"
        )
        return f"The database {self.name} failed: {' '.join(str(cause).split())}. {advice}."

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[Connection]:
        with self._outages(), self.engine.begin() as connection:
            connection.exec_driver_sql(BEGIN[self.engine.name][kind])
            yield connection

    @contextmanager
    def _outages(self) -> Iterator[None]:
        """Tell the operator what broke, and raise an error that is fit for anyone to see."""
        driver = self.engine.dialect.loaded_dbapi
        try:
            yield
        except (exc.DBAPIError, exc.TimeoutError, driver.Error) as error:
            cause = getattr(error, "orig", error)
            away = isinstance(cause, driver.OperationalError | exc.TimeoutError)
            if not (away or _is_damage(cause) or getattr(cause, "sqlstate", None) in REFUSALS):
                raise
            if time.monotonic() > self._quiet_until:  # one line now and then, not one per request
                self._quiet_until = time.monotonic() + QUIET_SECONDS
                logger.error("%s", self.explain(cause))
            raise UnavailableError(
                "数据库暂时无法使用。请稍后重试；若一直如此，请管理员检查数据库和磁盘空间（qa-bot doctor）。"
            ) from cause


def _first_row(connection: PoolProxiedConnection, query: str, parameter: str) -> Any:
    cursor = connection.cursor()
    cursor.execute(query, (parameter,))
    return next(iter(cursor.fetchall()), None)


def _is_damage(cause: BaseException | None) -> bool:
    return type(cause) is sqlite3.DatabaseError  # every other failure has a subclass


def _engine(url: URL, **options: Any) -> Engine:
    return create_engine(
        url,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,  # visitors' questions must not reach a log through an error
        json_serializer=partial(json.dumps, default=str, separators=(",", ":")),
        **options,
    )


def _sqlite(url: URL) -> Engine:
    # Readers must never queue behind writers that hold connections while they wait for the lock.
    engine = _engine(url, connect_args={"timeout": WRITE_PATIENCE}, max_overflow=-1, pool_use_lifo=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA secure_delete = ON")  # expired questions are really gone
        connection.execute(f"PRAGMA journal_size_limit = {16 * 2**20}")

    return engine


def _postgresql(url: URL) -> Engine:
    if not find_spec("psycopg"):
        raise UserError("PostgreSQL needs its driver: pip install 'qa-bot[postgres]'.")
    return _engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args={"connect_timeout": 5, "tcp_user_timeout": 10_000, "client_encoding": "utf8"},
        pool_pre_ping=True,
    )
