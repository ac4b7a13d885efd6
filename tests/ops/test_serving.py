import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

import pytest

from qa_bot.cli.serve import _listen
from qa_bot.faq.entry import Entry
from qa_bot.service.live import SMALL
from tests.fixtures.server import QA_BOT, environment, fetch, wait_until
from tests.ops.traffic import faq_file, workers_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks at gunicorn's processes the Linux way")

BODY = json.dumps({"question": "运费多少"}).encode()
ASK = b"POST /api/v1/bots/default/ask HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s" % (len(BODY), BODY)


@pytest.fixture(scope="module")
def server(launch):
    few_files = ["sh", "-c", 'ulimit -Sn 64 && exec "$@"', "sh"]  # fewer than the slow clients below
    server = launch(workers=2, wrapper=few_files, QA_BOT_METRICS_TOKEN="scraper", QA_BOT_PROXIES=1)
    wait_until(lambda: len(workers_of(server)) == 2)
    return server


def connect(server, sent=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall(sent)
    return connection


def test_every_worker_serves_a_changed_answer_at_once(server):
    entries = server.service.store.entries
    entry = entries.add("default", Entry("", "门店几点开门", "九点")).entry
    assert {server.ask("门店几点开门")[1]["answer"] for _ in range(20)} == {"九点"}

    entries.update("default", replace(entry, answer="十点"))

    assert {server.ask("门店几点开门")[1]["answer"] for _ in range(20)} == {"十点"}


def test_the_api_the_command_line_and_the_service_give_the_same_scores(server):
    command = [QA_BOT, "ask", "运费多少", "--bot", "default", "--json"]
    printed = json.loads(subprocess.run(command, env=server.env, capture_output=True, check=True).stdout)
    direct = server.service.ask("default", "运费多少").as_dict()

    scores = [
        [(c["id"], c["confidence"]) for c in r["candidates"]] for r in (server.ask("运费多少")[1], printed, direct)
    ]

    assert scores[0] == scores[1] == scores[2] != []


def test_idle_and_slow_clients_hold_up_nobody(server):
    parting = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
    with ExitStack() as stack:
        # Silent; stuck in the headers; stuck in the body; answered, but never hanging up.
        for sent in [b"", ASK[:20], ASK[:-5], parting] * 50:
            stack.enter_context(connect(server, sent))
        slow = stack.enter_context(connect(server, ASK[:-5]))

        assert server.ask("运费多少")[0] == 200
        slow.sendall(ASK[-5:])  # it was not dropped yet, so the answer above did not wait for such clients to time out
        assert slow.recv(12) == b"HTTP/1.1 200"


def test_kept_alive_clients_that_stall_hold_up_none_of_the_others(server):
    with ExitStack() as stack:
        clients = [stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port, 60))) for _ in range(40)]
        for client in clients:
            client.request("GET", "/healthz")
        assert all(json.load(client.getresponse()) == {"status": "ok"} for client in clients)
        slow, quick = clients[::2], clients[1::2]
        for stalling, asking in zip(slow, quick, strict=True):
            stalling.sock.sendall(ASK[:-5])
            asking.request("POST", "/api/v1/bots/default/ask", BODY)

        assert all(json.load(client.getresponse())["candidates"] for client in quick)
        for client in slow:  # none was dropped yet, so the answers above did not wait for that
            client.sock.sendall(ASK[-5:])
            assert client.sock.recv(12) == b"HTTP/1.1 200"


def test_workers_count_one_rate_limit_between_them(serve):
    server = serve(workers=2, QA_BOT_RATE_LIMIT="5/hour")
    wait_until(lambda: len(workers_of(server)) == 2)
    statuses = []

    for worker in workers_of(server):
        os.kill(worker, signal.SIGSTOP)  # so that the other one answers
        statuses += [server.ask("运费多少")[0] for _ in range(4)]
        os.kill(worker, signal.SIGCONT)

    assert statuses == [200] * 5 + [429] * 3


def test_metrics_need_the_token_and_add_up_all_workers(server):
    for _ in range(20):
        fetch(f"{server.url}/api/v1/bots/default")

    status, text = fetch(f"{server.url}/metrics", headers={"Authorization": "Bearer scraper"})

    assert status == 200
    assert 'qa_bot_request_seconds_count{method="GET",route="/api/v1/bots/<bot>",status="200"} 20.0' in text
    assert {fetch(f"{server.url}/metrics", headers=given)[0] for given in ({}, {"Authorization": "Bearer é"})} == {404}


def test_the_log_has_each_request_but_no_visitors_text_or_address(server):
    headers = {"X-Forwarded-For": "203.0.113.77", "Referer": "http://localhost/secret", "User-Agent": "secret"}
    fetch(f"{server.url}/api/v1/bots/default/ask", {"question": "secret 秘密"}, headers)
    fetch(f"{server.url}/api/v1/bots/default/complete?q=secret{quote('秘密')}", headers=headers)
    fetch(f"{server.url}/secret", headers=headers)
    with connect(server, b"secret secret secret\r\n\r\n") as malformed:
        malformed.recv(100)

    log = server.output().partition("Database:")[2]

    assert "GET /api/v1/bots/<bot>/complete 200" in log
    assert "malformed" in log
    assert not re.search("secret|秘密|%E7|203.0.113|127.0.0.1", log)


def test_workers_share_most_of_their_memory(server):
    for _ in range(20):
        server.ask("怎么退款")

    for worker in workers_of(server):
        sizes = dict(re.findall(r"(\w+): +(\d+) kB", Path(f"/proc/{worker}/smaps_rollup").read_text()))
        assert int(sizes["Private_Dirty"]) < int(sizes["Rss"]) / 2


def test_a_large_import_goes_live_in_the_background_while_the_bot_answers(server):
    server.service.store.bots.create("large")
    server.service.imports.apply("large", faq_file(1), "small.csv")
    assert {server.ask("门店几点开门", "large")[1]["answer"] for _ in range(10)} == {"1"}

    server.service.imports.apply("large", faq_file(2, padding=SMALL), "large.csv")

    assert {server.ask("门店几点开门", "large")[1]["answer"] for _ in range(10)} == {"2"}
    wait_until(lambda: all(server.ask("product 7 manual", "large")[1]["answer"] for _ in range(10)))


def test_a_clean_stop_finishes_the_request_in_hand(serve):
    server = serve()
    with connect(server, ASK[:-5]) as connection:
        assert server.ask("运费多少")[0] == 200  # by now the earlier connection has been accepted
        server.process.terminate()
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(timeout=0.5)

        connection.sendall(ASK[-5:])

        assert connection.recv(12) == b"HTTP/1.1 200"
    assert server.process.wait(timeout=60) == 0
    assert not server.temporary_folders()
    assert server.service.store.traffic.recent("default", 5) == [("运费多少", 2)]


def test_a_first_start_fills_the_bot_and_tells_the_password_and_a_second_overwrites_nothing(serve, tmp_path):
    (tmp_path / "faq.csv").write_text("问题,答案\n几点开门,九点\n", encoding="utf-8")
    server = serve("--faq", tmp_path / "faq.csv", QA_BOT_ADMIN_PASSWORD="")
    store = server.service.store
    (entry,) = store.entries.all("default")
    store.entries.update("default", replace(entry, answer="十点"))

    server.kill()
    server.start().wait()

    (password,) = re.findall(r"Password: (\w+)", server.output())
    assert store.login.accepts(password)
    assert f"{server.url}/admin" in server.output()
    assert server.ask("几点开门")[1]["answer"] == "十点"
    assert "NOT imported" in server.output()


def test_a_client_that_connects_during_the_start_gets_its_replies_without_delay():
    with _listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()

    with accepted:
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_busy_port_gets_one_line_and_uses_up_no_password(server, tmp_path):
    command = [QA_BOT, "serve", "--port", str(server.port)]

    result = subprocess.run(command, env=environment(QA_BOT_DATA_DIR=tmp_path), capture_output=True, text=True)

    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "--port" in result.stderr
    assert not list(tmp_path.iterdir())
