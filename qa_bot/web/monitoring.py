"""For operators: the health check, Prometheus metrics, and a request log that says nothing about visitors."""

import hmac
import logging
import os
import time
from contextlib import suppress
from functools import cache

from flask import Flask, Response, abort, g, request
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from qa_bot.store.bots import DEFAULT_BOT
from qa_bot.store.errors import UnavailableError
from qa_bot.web.context import service

logger = logging.getLogger("qa_bot.requests")

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30)
METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}


def healthz() -> tuple[dict[str, str], int]:
    """Whether this replica can answer. Redis does not count: answers are the same without it."""
    try:
        service().store.bots.stamp(DEFAULT_BOT)
    except UnavailableError:
        return {"status": "database unavailable"}, 503
    return {"status": "ok"}, 200


def register(app: Flask) -> None:
    """Add the routes, and time every request."""
    registry = CollectorRegistry()
    seconds = Histogram(
        "qa_bot_request_seconds",
        "Time to handle a request.",
        ["method", "route", "status"],
        registry=registry,
        buckets=BUCKETS,
    )
    series = cache(seconds.labels)
    app.add_url_rule("/healthz", view_func=healthz)

    @app.get("/metrics")
    def metrics() -> Response:
        token = service().settings.metrics_token
        given = request.headers.get("Authorization", "")
        if not token or not hmac.compare_digest(given.encode(errors="replace"), f"Bearer {token}".encode()):
            abort(404)
        # `qa-bot serve` names a folder, through which its workers add up their figures.
        source = MultiProcessCollector(None) if "PROMETHEUS_MULTIPROC_DIR" in os.environ else registry
        return Response(generate_latest(source), content_type=CONTENT_TYPE_LATEST)

    @app.before_request
    def start_clock() -> None:
        g.started = time.perf_counter()

    @app.after_request
    def record(response: Response) -> Response:
        elapsed = time.perf_counter() - g.get("started", time.perf_counter())
        # The route's pattern, never the path or the query: either may hold what a visitor typed.
        route = request.url_rule.rule if request.url_rule else "-"
        method = request.method if request.method in METHODS else "OTHER"
        series(method, route, response.status_code).observe(elapsed)
        if route != "/healthz" and logger.isEnabledFor(logging.INFO):
            _log(f"{method} {route} {response.status_code} {elapsed * 1000:.1f} ms")
        return response


def _log(line: str) -> None:
    """Write as `logging` would, which itself would take a twenty-fifth of a question's time."""
    with suppress(OSError):  # a full disk must not fail the request
        os.write(2, f"{time.strftime('%F %T')} {os.getpid()} INFO {line}\n".encode())
