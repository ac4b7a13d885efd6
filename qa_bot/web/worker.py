"""A gunicorn worker that no slow or idle client can hold up."""

import socket
import struct
import sys
import time
from contextlib import suppress
from typing import Any

from gunicorn.util import close_graceful
from gunicorn.workers.gthread import ThreadWorker

STALL_SECONDS = 20  # of silence in the middle of a request or a response, after which the client is dropped
HEAD_START, LONGEST_HEAD_START = 0.0001, 0.002  # seconds: for each connection, and in all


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
            self.hang_up(conn.sock)
        return keep

    def hang_up(self, sock: socket.socket) -> None:
        """Wait for the client's goodbye. gunicorn would in its main loop, accepting nobody for up to two seconds."""
        with suppress(OSError):
            close_graceful(sock.dup())
            sock.shutdown(socket.SHUT_RD)  # leave it a socket that has nothing more to say
