import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from qa_bot.errors import UserError
from qa_bot.faq.entry import Entry
from qa_bot.store.database import Database
from qa_bot.store.migrations import FORMAT
from qa_bot.store.store import Store
from qa_bot.store.tables import metadata


def test_the_migrations_make_the_tables_that_the_code_uses(store):
    with store.database.read() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": "qa_bot_format"})

        assert compare_metadata(context, metadata) == []


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_a_database_of_every_format_still_opens(format, tmp_path):
    file = shutil.copy(Path(__file__).with_name("formats") / f"{format}.sqlite3", tmp_path)

    store = Store(Path(file))

    assert store.entries.get("default", "1").entry.answer == "十点"
    assert store.bots.get("sales").settings.tuning.synonyms == (("退款", "退钱"),)
    assert store.login.accepts("fixture password")
    store.history.roll_back("default", 1)
    assert store.entries.all("default") == [Entry("1", "几点开门", "九点", similar=("营业时间",), category="门店")]


def test_stores_that_open_together_migrate_and_seed_once(database_url):
    def start(_):
        store = Store(database_url)
        store.seed(lambda: [Entry("1", "几点开门", "九点")])
        return store.entries.count("default"), store.login.secret_key()

    with ThreadPoolExecutor(4) as pool:
        ((count, _),) = set(pool.map(start, range(4)))

    assert count == 1


def test_a_postgresql_user_who_may_not_create_tables_is_told_so(postgres, caplog):
    address = postgres.new_database()
    with Database(address).write() as connection:
        connection.exec_driver_sql("CREATE USER guest")

    with pytest.raises(UserError):
        Store(address.replace("test@", "guest@"))

    assert "permission denied" in caplog.text


def test_a_database_from_a_newer_release_is_refused(store, database_url):
    with store.database.write() as connection:
        connection.exec_driver_sql(f"UPDATE qa_bot_format SET version_num = '{FORMAT + 1}'")

    with pytest.raises(UserError, match="newer qa-bot"):
        Store(database_url)
