"""Rate limits: who counts as one visitor, and when one has asked too often."""

from functools import cache
from hashlib import blake2b
from ipaddress import IPv6Address, ip_address
from math import ceil

from flask import Flask, current_app, request
from werkzeug.exceptions import TooManyRequests

from qa_bot.web.counters import MachineCounter, RedisCounter

SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}


def register(app: Flask, redis_url: str | None) -> None:
    """Count in Redis where there is one, and otherwise on this machine."""
    app.extensions["counter"] = RedisCounter(redis_url) if redis_url else MachineCounter()


def limit_to(rates: str) -> None:
    """Count this request to its route, and refuse it past any of the rates, such as `10/minute;60/hour`."""
    app, network = current_app, _network(request.remote_addr or "")
    for rate, most, seconds in _parsed(rates):
        # Hashed with the secret, so that no count holds an address.
        name = f"{app.secret_key!r} {rate} {request.endpoint} {network}".encode(errors="replace")
        count, left = app.extensions["counter"].add(blake2b(name, digest_size=8).digest(), seconds)
        if count > most:
            raise TooManyRequests(rate, retry_after=max(1, ceil(left)))


@cache
def _parsed(rates: str) -> list[tuple[str, int, int]]:
    return [(rate, int(rate.split("/")[0]), SECONDS[rate.split("/")[1]]) for rate in rates.split(";") if rate]


def _network(address: str) -> str:
    """One IPv6 customer has a whole /64 to choose addresses from."""
    if ":" not in address:
        return address
    try:
        parsed = ip_address(address)
    except ValueError:  # some proxies add the port
        return address.rpartition(":")[0]
    return str(parsed.ipv4_mapped or parsed.packed[:8].hex()) if isinstance(parsed, IPv6Address) else address
