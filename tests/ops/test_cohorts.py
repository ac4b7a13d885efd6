import os
import signal
import socket
import sys
from contextlib import ExitStack, contextmanager

import pytest

from qa_bot.faq.entry import Entry
from qa_bot.web.cohort_worker import LARGEST, _holds_a_question
from tests.fixtures.server import wait_until
from tests.ops.traffic import asking, reply, workers_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks at gunicorn's processes the Linux way")


@pytest.fixture(scope="module")
def server(launch):
    return launch()


@contextmanager
def at_once(server, requests):
    """Yield kept-alive clients whose requests all reached the worker while it stood still."""
    with ExitStack() as stack:
        clients = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 15)) for _ in requests]
        for client in clients:
            client.sendall(asking("运费多少"))
            reply(client)
        (worker,) = workers_of(server)
        os.kill(worker, signal.SIGSTOP)
        for client, request in zip(clients, requests, strict=True):
            client.sendall(request)
        os.kill(worker, signal.SIGCONT)
        yield clients


def test_more_visitors_than_a_cohort_holds_each_get_their_own_reply(server):
    questions = [f"{entry.question}呢" for entry in server.service.store.entries.all("default")[: LARGEST + 5]]

    with at_once(server, list(map(asking, questions))) as clients:
        together = [reply(client)[1]["candidates"] for client in clients]

    assert len(together) > LARGEST
    assert together == [server.ask(question)[1]["candidates"] for question in questions]


def test_a_refused_question_spoils_none_of_its_cohort(server):
    good = asking("怎么退款")
    requests = [good, asking(""), asking("怎么退款", bot="nobody"), asking("怎么退款", "Content-Length: 1"), good]

    with at_once(server, requests) as clients:
        assert [client.recv(12)[-3:] for client in clients] == [b"200", b"422", b"404", b"400", b"200"]


def test_a_question_past_the_rate_limit_leaves_its_connection_fit_for_the_next(serve):
    server = serve(QA_BOT_RATE_LIMIT="3/hour")

    with at_once(server, [asking("怎么退款")] * 2) as clients:  # after one question each
        assert sorted(reply(client)[0] for client in clients) == [200, 429]
        for client in clients:
            client.sendall(asking("怎么退款"))
            assert reply(client)[0] == 429


def test_a_client_may_hang_up_after_its_question_expect_a_100_or_send_two_at_once(server):
    two = asking("怎么退款", top=1) + asking("怎么退款", "Connection: close", top=2)
    requests = [asking("怎么退款", "Connection: close"), asking("怎么退款", "Expect: 100-continue"), two]

    with at_once(server, requests) as (closing, expecting, pipelining):
        assert (reply(closing)[0], closing.recv(1)) == (200, b"")
        assert reply(expecting)[0] == 200
        assert pipelining.makefile("rb").read().count(b'"matched"') == 1 + 2


def test_a_client_that_does_not_read_holds_up_nobody_and_loses_nothing(server):
    server.service.store.bots.create("wordy")
    rows = [f"门店{number}几点开门,{'九点。' * 13000}" for number in range(50)]
    server.service.imports.apply("wordy", "\n".join(["问题,答案", *rows]).encode(), "wordy.csv")
    wait_until(lambda: server.ask("门店几点开门", "wordy")[1]["candidates"])
    large = asking("门店几点开门", bot="wordy", top=50)  # a reply of 6 MB, which no socket holds

    with at_once(server, [large] * 3) as clients:
        for client in clients:  # each reply has begun, though nobody reads
            assert client.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 200"

        assert [len(reply(client)[1]["candidates"]) for client in clients] == [50] * 3


def test_a_clean_stop_answers_the_cohort_in_hand(serve):
    server = serve()
    server.service.store.entries.add("default", Entry("", "门店几点开门", "九点"))

    with at_once(server, [asking("门店几点开门")] * (LARGEST + 5)) as clients:
        server.process.terminate()

        assert {reply(client)[1]["answer"] for client in clients} == {"九点"}
    assert server.process.wait(timeout=60) == 0


@pytest.mark.parametrize(
    ("sent", "admitted"),
    [
        (asking("退款"), True),
        (asking("退款").replace(b"/api", b"/help/api").replace(b"Content-Length", b"content-length"), True),
        (asking("退款")[:-1], False),
        (asking("退款").partition(b"\r\n\r\n")[0], False),
        (asking("退款").replace(b"/api", b"/admin/login?next=/api"), False),
        (asking("退款").replace(b"/ask", b"/faq/import"), False),
        (asking("退款", "X-Content-Length: 1")[:-1], False),
        (b"", False),
    ],
    ids=["whole", "sub-path", "in the body", "in the head", "query", "other route", "other header", "nothing"],
)
def test_only_a_whole_question_joins_a_cohort(sent, admitted):
    ours, theirs = socket.socketpair()
    with ours, theirs:
        theirs.sendall(sent)

        assert _holds_a_question(ours) is admitted
