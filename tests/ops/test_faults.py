"""Each fault strikes during traffic. Traffic itself checks that no reply is mixed or stale."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count, takewhile
from pathlib import Path

import pytest

from cnsim.lexicon.sources import cache_folder
from tests.fixtures.server import QA_BOT, environment, fetch, wait_until
from tests.ops.traffic import Editor, Traffic, workers_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds and limits processes the Linux way")

UNLIMITED = {"QA_BOT_RATE_LIMIT": "off"}


def database_file(server):
    return Path(server.env["QA_BOT_DATA_DIR"], "qa-bot.sqlite3")


def stored(server):
    return {entry.question: entry.answer for entry in server.service.store.entries.all("default")}


def test_a_killed_worker_is_replaced_by_one_that_serves_the_current_version(serve):
    server = serve(workers=2, **UNLIMITED)
    editor = Editor(server)
    killed = wait_until(lambda: len(workers_of(server)) == 2 and workers_of(server))

    with Traffic(server, editor) as traffic:
        for worker in killed:  # a replacement is forked with the sample FAQ in memory
            os.kill(worker, signal.SIGKILL)
            traffic.expect(200)
            assert editor.publish() == 200
        wait_until(lambda: len(set(workers_of(server)) - set(killed)) == 2)
        traffic.expect(200)

    assert traffic.statuses <= {200, None}


def test_a_server_killed_during_an_import_keeps_a_whole_faq(serve):
    server = serve(**UNLIMITED)
    editor = Editor(server)
    before, log = stored(server), Path(f"{database_file(server)}-wal")

    with Traffic(server, editor) as traffic, ThreadPoolExecutor() as pool:
        traffic.expect(200)
        importing = pool.submit(editor.publish, padding=20_000)
        wait_until(lambda: log.stat().st_size > 2**21)  # rows are on disk, and more are to come before the commit
        server.kill()
        server.start().wait()
        traffic.expect(200)

    after = stored(server)
    committed = len(after) == 20_003 and after["门店几点开门"] == "2"
    assert committed or (after == before and importing.result() is None)
    assert editor.publish() == 200


def test_a_server_killed_during_edits_keeps_every_one_that_it_acknowledged(serve, database_url):
    server = serve(QA_BOT_DATABASE_URL=database_url, **UNLIMITED)
    editor, acknowledged = Editor(server), []

    def edit():
        for question in takewhile(lambda question: editor.add(question) == 201, (f"item {n}" for n in range(2000))):
            acknowledged.append(question)

    with Traffic(server, editor) as traffic, ThreadPoolExecutor() as pool:
        editing = pool.submit(edit)
        wait_until(lambda: len(acknowledged) > 10)
        server.kill()
        editing.result()
        server.start().wait()
        traffic.expect(200)

    assert set(acknowledged) <= stored(server).keys()
    assert server.service.store.history.versions("default").total == 2 + len(stored(server)) - 3


def test_nobody_notices_when_redis_stops_or_hangs_and_it_is_used_again_when_it_is_back(serve, redis_server):
    server = serve(QA_BOT_REDIS_URL=redis_server.url, QA_BOT_RATE_LIMIT="100000/hour")
    editor = Editor(server)

    with Traffic(server, editor) as traffic:
        traffic.expect(200)
        for strike, mend in [(redis_server.pause, redis_server.resume), (redis_server.stop, redis_server.start)]:
            strike()
            assert editor.publish() == 200
            traffic.expect(200)
            mend()
        wait_until(lambda: redis_server.client.keys("*qa-bot*"))

    assert traffic.statuses == {200}


def test_while_postgresql_is_down_the_bot_says_so_and_then_recovers_by_itself(serve, postgres):
    server = serve(workers=2, QA_BOT_DATABASE_URL=postgres.new_database(), **UNLIMITED)
    editor = Editor(server)

    with Traffic(server, editor) as traffic:
        traffic.expect(200)
        postgres.stop()
        try:
            traffic.expect(503)
            assert (editor.publish(), fetch(f"{server.url}/healthz")[0]) == (503, 503)
        finally:
            postgres.start()
        traffic.expect(200)
        assert stored(server)["门店几点开门"] == "1"
        assert editor.publish() == 200
        traffic.expect(200)

    assert traffic.statuses == {200, 503}
    assert "Traceback" not in server.output()


def test_on_a_full_disk_answers_go_on_and_edits_are_refused_until_there_is_room(serve):
    import resource

    server = serve(**UNLIMITED)
    editor = Editor(server)
    (worker,) = workers_of(server)

    with Traffic(server, editor) as traffic:
        traffic.expect(200)
        # No file may grow past the server's log as it will be, and the database is larger: its every write fails.
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (len(server.output()) + 20_000, resource.RLIM_INFINITY))
        assert editor.publish(padding=300) == 503
        traffic.expect(200)
        assert stored(server)["门店几点开门"] == "1"
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert editor.publish(padding=300) == 200
        traffic.expect(200)

    assert traffic.statuses == {200}
    assert "disk space" in server.output()


def test_visitors_are_served_when_the_disk_of_the_temporary_files_is_full_too(serve, tmp_path):
    on_a_small_disk = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=4m none "$0" && exec "$@"', tmp_path]
    if not shutil.which("unshare") or subprocess.run([*on_a_small_disk, "true"], capture_output=True).returncode:
        pytest.skip("needs a mount namespace of its own")
    server = serve(wrapper=on_a_small_disk, QA_BOT_DATA_DIR=tmp_path, TMPDIR=tmp_path)
    with pytest.raises(OSError, match="No space"):
        Path(f"/proc/{server.process.pid}/root{tmp_path}/filler").write_bytes(bytes(5 * 2**20))

    os.kill(workers_of(server)[0], signal.SIGKILL)  # its replacement has to start there, and open files anew

    server.wait()
    assert (server.ask("运费多少")[0], fetch(f"{server.url}/")[0]) == (200, 200)


def test_truncated_language_data_harms_no_running_server_and_is_remade_at_the_next_start(serve, service, tmp_path):
    cache = shutil.copytree(cache_folder(), tmp_path / "cache")  # which `service` has filled
    server = serve(CNSIM_CACHE_DIR=cache, **UNLIMITED)
    editor = Editor(server)
    reply = server.ask("店铺啥时候营业")[1]["candidates"]

    with Traffic(server, editor) as traffic:
        for file in cache.glob("dictionaries-*"):
            os.truncate(file, 1000)
        traffic.expect(200)
        assert traffic.statuses == {200}
        server.kill()
        server.start().wait()
        traffic.expect(200)

    assert max(file.stat().st_size for file in cache.glob("dictionaries-*")) > 1000
    assert server.ask("店铺啥时候营业")[1]["candidates"] == reply


def test_imports_and_edits_that_race_all_survive(serve, database_url):
    server = serve(workers=2, QA_BOT_DATABASE_URL=database_url, **UNLIMITED)
    importer, numbers = Editor(server), count()

    def add_some():
        return [importer.add(f"item {next(numbers)}") for _ in range(8)]

    with Traffic(server, importer) as traffic, ThreadPoolExecutor() as pool:
        edits = [pool.submit(add_some) for _ in range(2)]
        imports = [importer.publish(padding=40 * step) for step in range(1, 6)]
        traffic.expect(200)

    assert (imports, [edit.result() for edit in edits]) == ([200] * 5, [[201] * 8] * 2)
    assert len(stored(server)) == 3 + 200 + 16
    assert traffic.statuses == {200}


@pytest.mark.parametrize("arguments", [["serve", "--port", "0"], ["backup", "copy"]], ids=["serve", "backup"])
def test_a_database_from_a_newer_release_is_refused_and_not_touched(empty_database, tmp_path, arguments):
    file = tmp_path / "qa-bot.sqlite3"
    file.write_bytes(empty_database.read_bytes())
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE qa_bot_format SET version_num = '999'")
    before = file.read_bytes()

    env = environment(QA_BOT_DATA_DIR=tmp_path)
    result = subprocess.run([QA_BOT, *arguments], env=env, cwd=tmp_path, capture_output=True, text=True, timeout=90)

    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "Upgrade qa-bot" in result.stderr
    assert file.read_bytes() == before
