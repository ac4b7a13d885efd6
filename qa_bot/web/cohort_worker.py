"""A gunicorn worker that answers the waiting questions together, as a cohort."""

import os
import re
import socket
import sys
from collections import deque
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from typing import Any

from gunicorn.workers.gthread import ThreadWorker

from qa_bot import cohort
from qa_bot.web.worker import Worker

LARGEST = 16  # questions in a cohort, since all of them wait for the last
PATIENCE = 0.05  # seconds, after which the next cohort starts on another thread
QUESTION = re.compile(
    rb"POST [\w/.~-]*/api/v1/bots/[\w-]+/ask HTTP/1\.1\r\n"
    rb"(?:.+\r\n)*?(?i:content-length): (\d{1,4})\r\n(?:.+\r\n)*\r\n"
)


class CohortWorker(Worker):
    """For an application that waits for no other machine.

    A cohort must never wait for a client. So it takes only questions that have arrived whole, and leaves to a thread
    whatever of a reply cannot be sent at once. Every other request gets a thread from the start.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._asking: deque[Any] = deque()
        self._cohorts = self.get_thread_pool()  # apart from the many others, so that a warm thread is used again

    def init_process(self) -> None:
        if sys.platform == "linux":  # a thread that wakes then lets the running one finish, and its caches stay warm
            with suppress(OSError):  # some sandboxes forbid it
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
        super().init_process()

    def enqueue_req(self, conn: Any) -> None:
        if conn.initialized and not conn.parser.unreader.buf.getvalue() and _holds_a_question(conn.sock):
            self._asking.append(conn)
        else:
            super().enqueue_req(conn)

    def wait_for_and_dispatch_events(self, timeout: float) -> None:
        super().wait_for_and_dispatch_events(0 if self._asking else timeout)
        if jobs := [partial(self._answer, self._asking.popleft()) for _ in range(min(len(self._asking), LARGEST))]:
            wait([self._cohorts.submit(cohort.run, jobs)], PATIENCE)

    def handle_request(self, req: Any, conn: Any) -> Any:
        """Make the parsing of HTTP, which comes before this, a step of its own."""
        cohort.keep_step()
        return super().handle_request(req, conn)

    def _answer(self, conn: Any) -> None:
        sock, keep = conn.sock, False
        conn.sock = outbox = _Outbox(sock)
        with suppress(Exception):  # gunicorn has reported it
            keep = ThreadWorker.handle(self, conn)
        conn.sock = sock
        cohort.keep_step()  # replies that leave together bring the next questions together
        with suppress(OSError):
            sock.setblocking(False)
            del outbox.unsent[: sock.send(outbox.unsent)]
        if keep and not outbox.unsent:
            outcome: Future[bool] = Future()
            outcome.set_result(True)
        else:
            outcome = self.tpool.submit(self._send_rest, sock, outbox.unsent, keep)
        outcome.add_done_callback(partial(self.method_queue.defer, self.finish_request, conn))

    def _send_rest(self, sock: socket.socket, unsent: bytearray, keep: bool) -> bool:
        sock.setblocking(True)
        sock.sendall(unsent)
        if not keep:
            self.hang_up(sock)
        return keep


class _Outbox:
    """Stands in for a socket, and keeps what is sent to it."""

    def __init__(self, sock: socket.socket) -> None:
        self._sock, self.unsent = sock, bytearray()
        self.send = self.sendall = self.unsent.extend

    def __getattr__(self, name: str) -> Any:
        return getattr(self._sock, name)


def _holds_a_question(sock: socket.socket) -> bool:
    """Whether a request to the `ask` route has arrived, with all of its body."""
    try:
        arrived = sock.recv(8192, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except OSError:
        return False
    head = QUESTION.match(arrived)
    return head is not None and len(arrived) >= head.end() + int(head[1])
