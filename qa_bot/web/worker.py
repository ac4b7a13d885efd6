"""A gunicorn worker that no slow or idle client can hold up."""

import socket
import struct
import time
from contextlib import suppress
from typing import Any

from gunicorn.util import close_graceful
from gunicorn.workers.gthread import ThreadWorker

STALL_SECONDS = 20  # of silence in the middle of a request or a response, after which the client is dropped
HEAD_START, LONGEST_HEAD_START = 0.0001, 0.002  # seconds


class Worker(ThreadWorker):  # type: ignore[misc]
    """Given a thread per connection, a slow client costs only its own. This mends the two waits that remain."""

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
