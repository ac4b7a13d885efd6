"""The Flask application."""

import time
from math import ceil
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, request
from redis.backoff import NoBackoff
from redis.retry import Retry

from qa_bot.resources import resource
from qa_bot.service import Service
from qa_bot.settings import Settings
from qa_bot.web import address, admin, api, chat, error_pages, images, monitoring, security
from qa_bot.web.context import csrf, limiter

BLUEPRINTS = (images, chat, api, admin)


class App(Flask):
    """Flask, but its error log names the route and not the path, which a visitor chose."""

    def log_exception(self, exc_info: Any) -> None:
        self.logger.error("Exception on %s", request.url_rule, exc_info=exc_info)


def create_app(service: Service) -> Flask:
    """Return the chat, the APIs and the admin, over one service."""
    settings, templates = service.settings, resource("templates")
    app = App("qa_bot", template_folder=templates, static_folder=templates / "static")
    app.extensions["qa_bot"] = service
    app.config.update(
        SECRET_KEY=service.store.login.secret_key(),
        MAX_CONTENT_LENGTH=2**20,  # views that take files raise it for themselves
        SESSION_COOKIE_NAME="qa_bot_session",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=(settings.public_url or "").startswith("https:"),
        SESSION_COOKIE_PATH=urlsplit(settings.public_url or "").path or "/",
        WTF_CSRF_TIME_LIMIT=None,  # a token lasts as long as the login, so a long edit is not lost
        **_limiter_config(settings),
    )
    app.json.ensure_ascii = app.json.sort_keys = False  # type: ignore[attr-defined]
    error_pages.register(app)
    monitoring.register(app)
    security.register(app)
    limiter.init_app(app)
    app.after_request(_say_when_to_retry)
    csrf.init_app(app)
    for module in BLUEPRINTS:
        module.register(app)
    address.register(app, settings)
    return app


def _limiter_config(settings: Settings) -> dict[str, Any]:
    """Count in Redis where there is one. While it is away, each worker counts for itself."""
    config = {"RATELIMIT_STORAGE_URI": "memory://", "RATELIMIT_KEY_PREFIX": "qa-bot"}
    if not settings.redis_url:
        return config
    options = {"socket_timeout": 0.2, "socket_connect_timeout": 0.2, "retry": Retry(NoBackoff(), 0), "protocol": 2}
    return config | {
        "RATELIMIT_STORAGE_URI": settings.redis_url.replace("unix://", "redis+unix://", 1),
        "RATELIMIT_STORAGE_OPTIONS": options,
        "RATELIMIT_IN_MEMORY_FALLBACK_ENABLED": True,
        "RATELIMIT_SWALLOW_ERRORS": True,
    }


def _say_when_to_retry(response: Response) -> Response:
    """Flask-Limiter's own headers would cost every request another trip to Redis."""
    if response.status_code == 429 and (limit := limiter.current_limit):
        response.retry_after = max(1, ceil(limit.window[0] - time.time()))
    return response
