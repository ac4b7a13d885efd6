"""What every blueprint shares: the service, the rate limiter and the CSRF guard."""

import hmac
from ipaddress import IPv6Address, ip_address

from flask import current_app, request
from flask_limiter import Limiter
from flask_wtf import CSRFProtect

from qa_bot.service import Service


def service() -> Service:
    """Return the service of the application that is handling this request."""
    found: Service = current_app.extensions["qa_bot"]
    return found


def visitor() -> str:
    """Return whom a rate limit counts: a keyed hash of the address, so that Redis never holds an address."""
    address = request.remote_addr or ""
    key = current_app.config["SECRET_KEY"].encode()
    return hmac.digest(key, _network(address).encode(errors="replace"), "sha256")[:10].hex()


def _network(address: str) -> str:
    """One IPv6 customer has a whole /64 to choose addresses from."""
    if ":" not in address:
        return address
    try:
        parsed = ip_address(address)
    except ValueError:  # some proxies add the port
        return address.rpartition(":")[0]
    return str(parsed.ipv4_mapped or parsed.packed[:8].hex()) if isinstance(parsed, IPv6Address) else address


limiter = Limiter(visitor)
csrf = CSRFProtect()
