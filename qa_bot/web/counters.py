"""Counts that end a fixed time after they began. `add` returns the new count, and the seconds that it has left."""

import logging
import mmap
import time
from struct import Struct

logger = logging.getLogger(__name__)

SLOT = Struct("8sqd")  # a key, its count, and when that ends
SLOTS = 1 << 18
REDIS_PAUSE = 2.0  # seconds after a failure, so that few requests wait for a Redis that hangs


class MachineCounter:
    """Counts in a table of fixed size, which forked workers share.

    It takes no lock, which a killed worker could leave held. So requests at the same moment may count as one,
    and a key that meets another's slot starts that count anew. Either lets a request through; neither refuses one.
    """

    def __init__(self) -> None:
        self._table = mmap.mmap(-1, SLOTS * SLOT.size)

    def add(self, key: bytes, seconds: int) -> tuple[int, float]:
        place, now = int.from_bytes(key) % SLOTS * SLOT.size, time.time()
        holder, count, end = SLOT.unpack_from(self._table, place)
        if holder != key or end <= now:
            count, end = 0, now + seconds
        self._table[place : place + SLOT.size] = SLOT.pack(key, count + 1, end)
        return count + 1, end - now


class RedisCounter:
    """Counts for all replicas. While Redis is away, each machine counts for itself."""

    def __init__(self, url: str) -> None:
        from cnsim.lexicon import redis_cache  # slow to import

        self._client, self._failures = redis_cache.connect(url), redis_cache.FAILURES
        self._machine = MachineCounter()
        self._paused_until = 0.0

    def add(self, key: bytes, seconds: int) -> tuple[int, float]:
        if time.monotonic() >= self._paused_until:
            name, steps = f"qa-bot:count:{key.hex()}", self._client.pipeline()
            steps.set(name, 0, ex=seconds, nx=True)
            steps.incr(name)
            steps.ttl(name)
            try:
                _, count, left = steps.execute()
                return count, left
            except self._failures as error:
                logger.warning("Redis failed (%s). Counting rate limits on this machine until it is back.", error)
                self._paused_until = time.monotonic() + REDIS_PAUSE
        return self._machine.add(key, seconds)
