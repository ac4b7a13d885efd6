"""Rate limits: who counts as one visitor, and where the counts are kept."""

import hmac
import threading
import time
from ipaddress import IPv6Address, ip_address
from math import ceil
from typing import Any

from flask import Flask, Response, current_app, request
from flask_limiter import Limiter
from limits.storage import Storage
from redis.backoff import NoBackoff
from redis.retry import Retry

SWEEP_SECONDS = 60


def visitor() -> str:
    """Return whom a rate limit counts: a keyed hash of the address, so that Redis never holds an address."""
    address = request.remote_addr or ""
    key = current_app.config["SECRET_KEY"].encode()
    return hmac.digest(key, _network(address).encode(errors="replace"), "sha256")[:10].hex()


limiter = Limiter(visitor)


def register(app: Flask, redis_url: str | None) -> None:
    """Count in Redis where there is one. While it is away, each worker counts for itself."""
    app.config.update(RATELIMIT_STORAGE_URI="worker://", RATELIMIT_KEY_PREFIX="qa-bot")
    if redis_url:
        options = {"socket_timeout": 0.2, "socket_connect_timeout": 0.2, "retry": Retry(NoBackoff(), 0), "protocol": 2}
        app.config.update(
            RATELIMIT_STORAGE_URI=redis_url.replace("unix://", "redis+unix://", 1),
            RATELIMIT_STORAGE_OPTIONS=options,
            RATELIMIT_IN_MEMORY_FALLBACK_ENABLED=True,
            RATELIMIT_SWALLOW_ERRORS=True,
        )
    limiter.init_app(app)
    app.after_request(_say_when_to_retry)


class WorkerCounts(Storage):
    """Counts in this process. The library's own memory:// starts a thread every 10 ms to look at every visitor."""

    STORAGE_SCHEME = ["worker"]  # noqa: RUF012 - the library finds the class by it
    base_exceptions = ValueError

    def __init__(self, uri: str, **options: Any) -> None:
        super().__init__(uri, **options)
        self._windows: dict[str, tuple[int, float]] = {}  # the count, and when it ends
        self._lock, self._swept = threading.Lock(), time.time()

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        with self._lock:
            now = time.time()
            if now > self._swept + SWEEP_SECONDS:
                self._windows = {name: window for name, window in self._windows.items() if window[1] > now}
                self._swept = now
            count, end = self._window(key)
            self._windows[key] = count + amount, end if count else now + expiry
            return count + amount

    def get(self, key: str) -> int:
        return self._window(key)[0]

    def get_expiry(self, key: str) -> float:
        return self._window(key)[1]

    def clear(self, key: str) -> None:
        self._windows.pop(key, None)

    def reset(self) -> None:
        self._windows.clear()

    def check(self) -> bool:
        return True

    def _window(self, key: str) -> tuple[int, float]:
        window, now = self._windows.get(key), time.time()
        return window if window and window[1] > now else (0, now)


def _network(address: str) -> str:
    """One IPv6 customer has a whole /64 to choose addresses from."""
    if ":" not in address:
        return address
    try:
        parsed = ip_address(address)
    except ValueError:  # some proxies add the port
        return address.rpartition(":")[0]
    return str(parsed.ipv4_mapped or parsed.packed[:8].hex()) if isinstance(parsed, IPv6Address) else address


def _say_when_to_retry(response: Response) -> Response:
    """Flask-Limiter's own headers would cost every request another trip to Redis."""
    if response.status_code == 429 and (limit := limiter.current_limit):
        response.retry_after = max(1, ceil(limit.window[0] - time.time()))
    return response
