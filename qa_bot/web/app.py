"""The Flask application."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Request, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface

from qa_bot.resources import resource
from qa_bot.service import Service
from qa_bot.web import address, admin, api, chat, error_pages, images, monitoring, rate_limits, security
from qa_bot.web.context import csrf

BLUEPRINTS = (images, chat, api, admin)


class Sessions(SecureCookieSessionInterface):
    """Flask's, but it sets up no signer for a request with no cookie, as a visitor's is."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        return super().open_session(app, request) if "HTTP_COOKIE" in request.environ else self.session_class()


class App(Flask):
    """Flask, with less to do for each request and less to say about a visitor."""

    session_interface = Sessions()

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is async, so none needs inspecting."""
        return func

    def log_exception(self, exc_info: Any) -> None:
        """Name the route and not the path, which a visitor chose."""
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
    )
    app.json.ensure_ascii = app.json.sort_keys = False  # type: ignore[attr-defined]
    error_pages.register(app)
    monitoring.register(app)
    security.register(app)
    rate_limits.register(app, settings.redis_url)
    csrf.init_app(app)
    for module in BLUEPRINTS:
        module.register(app)
    address.register(app, settings)
    return app
