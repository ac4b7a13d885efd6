import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from click.testing import CliRunner

from qa_bot.cli import main
from qa_bot.faq.entry import Entry
from qa_bot.ranking.reply import Reply
from qa_bot.store.bot_settings import BotSettings
from qa_bot.store.store import Store
from qa_bot.store.tables import bots, metadata
from tests.fixtures.server import QA_BOT, environment
from tests.fixtures.service import PASSWORD


def run(database, *arguments):
    address = database if isinstance(database, str) else f"sqlite:///{database}"
    return CliRunner(env={"QA_BOT_DATABASE_URL": address}).invoke(main, list(map(str, arguments)))


def contents(store):
    with store.database.read() as connection:
        return {
            table.name: sorted(map(repr, connection.execute(table.select())))
            for table in metadata.sorted_tables
            if table is not bots
        }


def test_a_backup_restores_everything_into_either_kind_of_database(service, fill, database_url, tmp_path):
    old = service.store
    old.bots.create("sales", BotSettings("销售"))
    entry, _ = fill(("几点开门", "九点"), Entry("", "怎么退款", "找客服", similar=("退钱", "退款流程")))
    old.entries.update("default", replace(entry, answer="十点"))
    key, _ = old.keys.create("sales", "CI"), old.images.add(b"GIF89a\0")
    service.journal.reacted("default", service.journal.asked("default", "有停车位吗", Reply("none")), "handoff")
    service.journal.flush()

    # In a process of its own, which knows only the tables that the command itself imports.
    env = environment(QA_BOT_DATA_DIR=service.settings.data_dir)
    subprocess.run([QA_BOT, "backup", tmp_path / "backup"], env=env, check=True)
    assert "Restored 2 entries" in run(database_url, "restore", tmp_path / "backup").output

    new = Store(database_url)
    assert contents(new) == contents(old)
    assert [replace(bot, origin="") for bot in new.bots.all()] == [replace(bot, origin="") for bot in old.bots.all()]
    assert new.login.accepts(PASSWORD)
    assert new.keys.accepts("sales", key)
    new.keys.create(new.bots.create("third").name, "ids go on where they left off")
    assert (tmp_path / "backup").stat().st_mode & 0o077 == 0


def test_a_backup_made_during_edits_is_of_one_version(database_url, tmp_path):
    store, done = Store(database_url), []
    store.seed(lambda: [Entry(str(number), f"问题{number}", "1") for number in range(1, 501)])

    def edit():
        while not done:
            edition = str(store.bots.get("default").version + 1)
            store.entries.change("default", ["1", "500"], lambda entry, new=edition: replace(entry, answer=new), "改")

    with ThreadPoolExecutor() as pool:
        editing = pool.submit(edit)
        done.append(run(database_url, "backup", tmp_path / "backup"))
        editing.result()

    backup = Store(tmp_path / "backup")
    version = backup.bots.get("default").version
    assert {entry.answer for entry in backup.entries.many("default", ["1", "500"])} == {str(version)}
    assert backup.history.versions("default").total == version


def test_restoring_over_data_takes_replace_and_a_running_service_follows(service, fill, tmp_path):
    database, (entry,) = service.settings.database, fill(("几点开门", "九点"))
    run(database, "backup", tmp_path / "backup")
    service.store.entries.update("default", replace(entry, answer="十点"))

    assert "--replace" in run(database, "restore", tmp_path / "backup").stderr
    assert service.entry("default", entry.id).answer == "十点"
    assert run(database, "restore", tmp_path / "backup", "--replace").exit_code == 0
    service.store.entries.update("default", replace(entry, answer="八点"))  # version 2 again, but another

    assert service.ask("default", "几点开门").as_dict()["answer"] == "八点"


@pytest.mark.parametrize("spoil", [lambda data: data[: len(data) // 2], lambda data: b"", lambda data: b"q,a\n" * 99])
def test_a_spoilt_backup_is_refused_and_the_database_stays(service, fill, tmp_path, spoil):
    database, file = service.settings.database, tmp_path / "backup"
    fill(("几点开门", "九点"))
    run(database, "backup", file)
    file.write_bytes(spoil(file.read_bytes()))

    result = run(database, "restore", file, "--replace")

    assert (result.exit_code, "not a whole backup" in result.stderr) == (1, True)
    assert service.store.entries.count("default") == 1


def test_a_backup_needs_a_database_and_never_replaces_it(service, tmp_path):
    assert "no database" in run(tmp_path / "absent", "backup", tmp_path / "backup").stderr
    assert "itself" in run(service.settings.database, "backup", service.store.database.file).stderr
