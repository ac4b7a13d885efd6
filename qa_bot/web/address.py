"""Where the server is: which host names it answers to, and the address that its links point at."""

import socket
from collections.abc import Iterable
from functools import cached_property, lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.wrappers import Response

from qa_bot.settings import Settings

REFUSAL = (
    "This server does not answer to the host name {host!r}. If that is its address, start it with"
    " QA_BOT_PUBLIC_URL set to the address that visitors use, or add the name to QA_BOT_ALLOWED_HOSTS.\n"
)


class PublicAddress:
    """Refuses other people's host names, which stops DNS rebinding, and makes every link use the public address."""

    def __init__(self, app: Flask, settings: Settings) -> None:
        self._app, self._next = app, app.wsgi_app
        self._public = urlsplit(settings.public_url or "")
        self._names = {"localhost", socket.gethostname().lower(), self._public.hostname, *settings.allowed_hosts}
        self._accepts = lru_cache(maxsize=64)(self._is_ours)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        host, path = environ.get("HTTP_HOST", "localhost"), self._local_path(environ.get("PATH_INFO", ""))
        if not self._accepts(host) and path != "/healthz":  # load balancers probe under names of their own
            refusal = Response(REFUSAL.format(host=host[:100]), 400, {"X-Content-Type-Options": "nosniff"})
            return refusal(environ, start_response)
        if self._public.netloc:
            environ.update({"wsgi.url_scheme": self._public.scheme, "HTTP_HOST": self._public.netloc})
            environ.update(SCRIPT_NAME=self._public.path, PATH_INFO=path)
        return self._next(environ, start_response)

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name.rstrip(".") in self._names or bool(ip_address(name))  # a bare IP address cannot be rebound
        except ValueError:
            return False

    def _local_path(self, path: str) -> str:
        """Remove the sub-path, unless the proxy has: under /chat, /chat/chat/x and /chat/x are both /chat/x."""
        rest = path.removeprefix(self._public.path)
        if rest == path or rest[:1] not in ("", "/") or _first_segment(rest) not in self._first_segments:
            return path
        return rest or "/"

    @cached_property
    def _first_segments(self) -> set[str]:
        return {_first_segment(rule.rule) for rule in self._app.url_map.iter_rules()} | {""}


def _first_segment(path: str) -> str:
    return path[1:].partition("/")[0]


def register(app: Flask, settings: Settings) -> None:
    """Put the check in front of the application. Forwarded headers count only if the operator declares proxies."""
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=1)  # type: ignore[method-assign]
    app.wsgi_app = PublicAddress(app, settings)  # type: ignore[method-assign]
