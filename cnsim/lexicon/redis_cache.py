"""Word records in Redis. Whatever goes wrong there, a look-up only falls back to the local files."""

import logging
import threading
import time
import zlib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import redis
from numpy.typing import NDArray
from redis.backoff import NoBackoff
from redis.retry import Retry

from cnsim.errors import CnsimError
from cnsim.lexicon.keys import keys_of
from cnsim.lexicon.records import LocalRecords, is_known

TIMEOUT = 0.2  # seconds
PROBE_INTERVAL = 1.0
LIFETIME = 30 * 24 * 3600  # so that the records of a replaced model go away
# redis-py lets the last three through when a server's reply is garbled.
FAILURES = (redis.RedisError, OSError, ValueError, TypeError)

log = logging.getLogger(__name__)


def connect(url: str) -> redis.Redis:
    """Return a client that gives up at once. It speaks RESP2, as older servers and some proxies need."""
    try:
        return redis.Redis.from_url(
            url, socket_timeout=TIMEOUT, socket_connect_timeout=TIMEOUT, retry=Retry(NoBackoff(), 0), protocol=2
        )
    except ValueError as error:
        raise CnsimError("The Redis URL is not valid. Write it as redis://HOST:6379/0.") from error


class RedisRecords:
    """Reads records from Redis in one round trip, and stores those that it had to make."""

    def __init__(self, url: str, local: LocalRecords, version: str) -> None:
        self._client = connect(url)
        self._local = local
        self._prefix = f"cnsim:{version}:"
        self._next_probe: float | None = None  # None while Redis answers
        self._unsent = Counter[str]()  # counts ride along with the next trip

    def read(self, words: Sequence[str]) -> NDArray[Any]:
        names = self._names(keys_of(words))
        values = self._send("MGET", *names) or [None] * len(names)
        found = [_unseal(name, value) for name, value in zip(names, values, strict=True)]
        missing = [at for at, record in enumerate(found) if not record]
        self._unsent.update(hits=len(words) - len(missing))
        if missing:
            made = self._local.read([words[at] for at in missing])
            for at, record in zip(missing, made, strict=True):
                found[at] = record.tobytes()
            # Unknown words are not stored: there is no end to them, and they are visitors' own text.
            known = made[is_known(made)]
            self._unsent.update(misses=len(known))
            self.write(known)
        return np.frombuffer(b"".join(found), self._local.dtype)

    def write(self, records: NDArray[Any]) -> bool:
        """Store records, and tell whether Redis took them."""
        if not self._is_up():
            return False
        pipeline = self._client.pipeline(transaction=False)
        for name, record in zip(self._names(records["key"]), records, strict=True):
            pipeline.set(name, _seal(name, record.tobytes()), ex=LIFETIME)
        return all(reply is True for reply in self._execute(pipeline))

    def counts(self) -> dict[str, int] | None:
        """Return the hits and misses of all processes that use this data, or None if Redis does not answer."""
        values = self._send("MGET", f"{self._prefix}hits", f"{self._prefix}misses")
        if values is None:
            return None
        hits, misses = (int(value) if value and value.isdigit() else 0 for value in values)
        return {"hits": hits, "misses": misses}

    def _names(self, keys: NDArray[np.int64]) -> list[str]:
        return [f"{self._prefix}{key}" for key in keys.tolist()]

    def _send(self, *command: str) -> list[bytes | None] | None:
        if not self._is_up():
            return None
        pipeline = self._client.pipeline(transaction=False)
        unsent, self._unsent = +self._unsent, Counter()
        for name, number in unsent.items():
            pipeline.incrby(self._prefix + name, number)
        pipeline.execute_command(*command)
        reply = self._execute(pipeline)[-1]
        return reply if isinstance(reply, list) else None

    def _execute(self, pipeline: "redis.client.Pipeline") -> list[Any]:
        try:
            replies: list[Any] = pipeline.execute(raise_on_error=False)  # a full or read-only Redis still serves reads
        except FAILURES as error:
            log.warning("Redis failed (%s). Reading the local files until it answers again.", error)
            self._next_probe = time.monotonic() + PROBE_INTERVAL
            return [None]
        return replies

    def _is_up(self) -> bool:
        """Tell whether to use Redis. While it is down, a thread probes it, so that no question waits."""
        due = self._next_probe
        if due is not None and time.monotonic() > due:
            self._next_probe = time.monotonic() + PROBE_INTERVAL
            threading.Thread(target=self._probe, daemon=True).start()
        return due is None

    def _probe(self) -> None:
        pipeline = self._client.pipeline(transaction=False)
        pipeline.incrby(f"{self._prefix}hits", 0)  # a Redis that has paused its writers would still answer PING
        with suppress(*FAILURES):
            pipeline.execute(raise_on_error=False)
            self._next_probe = None


def _seal(name: str, record: bytes) -> bytes:
    """Append a checksum that covers the name too, so that neither a damaged nor a misplaced value passes."""
    return record + zlib.crc32(name.encode() + record).to_bytes(4)


def _unseal(name: str, value: bytes | None) -> bytes:
    return value[:-4] if value and value == _seal(name, value[:-4]) else b""
