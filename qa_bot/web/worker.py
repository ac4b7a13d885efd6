"""gunicorn workers that no slow or idle client can hold up."""

import os
import socket
import struct
import sys
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any

from gunicorn.util import close_graceful
from gunicorn.workers.gthread import ThreadWorker

STALL_SECONDS = 20  # of silence in the middle of a request or a response, after which the client is dropped
HEAD_START, LONGEST_HEAD_START = 0.0001, 0.002  # seconds: for each connection, and in all
TURN, LONGEST_QUEUE = 0.006, 0.05  # likewise


class Worker(ThreadWorker):  # type: ignore[misc]
    """Given a thread per connection, a slow client costs only its own. This mends the two waits that remain."""

    def init_process(self) -> None:
        sys.setswitchinterval(0.001)  # while a large FAQ is indexed, a question waits this long at each of many steps
        super().init_process()

    def accept(self, listener: socket.socket) -> None:
        """Give workers with fewer connections a head start. Otherwise one often takes all of a proxy's, for good."""
        time.sleep(min(HEAD_START * self.nr_conns, LONGEST_HEAD_START))
        super().accept(listener)

    def handle(self, conn: Any) -> Any:
        if not conn.initialized:
            for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
                conn.sock.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", STALL_SECONDS, 0))
        keep = super().handle(conn)
        if not keep:
            # gunicorn waits for the client's goodbye in its main loop, accepting nobody for up to two seconds.
            # Wait here instead, and leave it a socket that has nothing more to say.
            with suppress(OSError):
                close_graceful(conn.sock.dup())
                conn.sock.shutdown(socket.SHUT_RD)
        return keep


class QueueingWorker(Worker):
    """For requests that wait for no network: one thread serves them in turn, faster than many that share the GIL.

    If the queue is held up, by a slow client or a slow page, each request still in it gets a thread after all.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._queue: deque[Any] = deque()
        self._servers = self.get_thread_pool()  # apart from the many others, so that one warm thread is used again

    def init_process(self) -> None:
        if sys.platform == "linux":  # a thread that wakes then lets the running one finish, and its caches stay warm
            with suppress(OSError):  # some sandboxes forbid it
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
        super().init_process()

    def enqueue_req(self, conn: Any) -> None:
        if conn.initialized:
            self._queue.append(conn)
        else:  # a new connection may have nothing to say yet
            super().enqueue_req(conn)

    def wait_for_and_dispatch_events(self, timeout: float) -> None:
        super().wait_for_and_dispatch_events(timeout)
        if self._queue:
            queue, self._queue = self._queue, deque()
            patience = min(TURN * len(queue), LONGEST_QUEUE)
            wait([self._servers.submit(self._serve, queue)], patience)
            for conn in _taken_from(queue):
                super().enqueue_req(conn)

    def _serve(self, queue: deque[Any]) -> None:
        for conn in _taken_from(queue):
            outcome: Future[Any] = Future()
            try:
                outcome.set_result(self.handle(conn))
            except BaseException as error:  # as the pool does: the main loop must hear of every connection
                outcome.set_exception(error)
            self.method_queue.defer(self.finish_request, conn, outcome)


def _taken_from(queue: deque[Any]) -> Iterator[Any]:
    """Empty a queue that another thread may be emptying too."""
    with suppress(IndexError):
        while True:
            yield queue.popleft()
