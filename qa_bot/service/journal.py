"""The way to the question log: a queue that a background thread writes out, so that no answer waits or fails."""

import logging
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence

from qa_bot.ranking.reply import Reply
from qa_bot.store.errors import UnavailableError
from qa_bot.store.events import Asked, Event, Reacted, Reaction
from qa_bot.store.tables import now

logger = logging.getLogger(__name__)

CAPACITY = 20_000  # events kept while the database is away; beyond it the oldest go
INTERVAL = 0.15  # seconds between writes: short, since questions queue up behind a long one
RETRY_INTERVAL = 5.0  # and after one that failed


class Journal:
    """A killed process loses the events since its last write."""

    def __init__(self, write: Callable[[Sequence[Event]], None]) -> None:
        self._write = write
        self._queue: deque[Event] = deque(maxlen=CAPACITY)
        self._writing = threading.Lock()
        self._running = threading.Lock()  # held for as long as the background thread lives

    def asked(self, bot: str, question: str, reply: Reply) -> str:
        """Log a visitor's question, and return the id by which reactions refer to it."""
        # Ids that rise with time are written to one page of the table's index, not each to its own.
        ask_id = f"{int(time.time()):08x}{secrets.token_hex(12)}"
        entry_id = reply.candidates[0].entry.id if reply.candidates else None
        self._put(Asked(bot, ask_id, now(), question, reply.status, reply.confidence, entry_id))
        return ask_id

    def reacted(self, bot: str, ask_id: str, kind: Reaction, entry_id: str | None = None) -> None:
        """Log a click on a reply."""
        self._put(Reacted(bot, ask_id, now(), kind, entry_id))

    def flush(self) -> bool:
        """Write what is queued now. If the database is away, keep it and return False."""
        with self._writing:
            events = [self._queue.popleft() for _ in range(len(self._queue))]
            try:
                if events:
                    self._write(events)
            except UnavailableError:
                room = CAPACITY - len(self._queue)
                self._queue.extendleft(events[::-1][:room])
                return False
            except Exception:
                logger.exception("%d events could not be written to the question log.", len(events))
            return True

    def _put(self, event: Event) -> None:
        self._queue.append(event)
        if self._running.acquire(blocking=False):
            threading.Thread(target=self._drain, daemon=True).start()

    def _drain(self) -> None:
        while True:
            time.sleep(INTERVAL)
            if not self.flush():
                time.sleep(RETRY_INTERVAL)
            self._running.release()
            # An event that came before the release started no thread of its own.
            if not self._queue or not self._running.acquire(blocking=False):
                return
