"""The two kinds of blueprint: open to visitors within a rate limit, and open to the holder of a key."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import flask_smorest
from flask import Response, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import HTTPException, Unauthorized

from qa_bot.errors import UserError
from qa_bot.store.errors import StoreError
from qa_bot.web.api import errors
from qa_bot.web.api.wire import Parser
from qa_bot.web.context import csrf, service
from qa_bot.web.rate_limits import limit_to

View = Callable[..., Response | None]
Decorator = Callable[[View], View]


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    """Routes that read and fail in JSON, and describe themselves in the OpenAPI document."""

    ARGUMENTS_PARSER = Parser()

    # flask-smorest has no types of its own.
    get: Callable[..., Decorator]
    post: Callable[..., Decorator]
    patch: Callable[..., Decorator]
    delete: Callable[..., Decorator]
    arguments: Callable[..., Decorator]
    response: Callable[..., Decorator]
    before_request: Decorator

    def __init__(self, name: str, url_prefix: str, description: str) -> None:
        super().__init__(name, __name__, url_prefix=url_prefix, description=description)
        csrf.exempt(self)  # no route reads a cookie
        self.register_error_handler(HTTPException, errors.http_error)
        self.register_error_handler(UserError, errors.user_error)


class _KeyedBlueprint(Blueprint):
    def add_url_rule(self, rule: str, endpoint: str | None, view_func: View, **options: Any) -> None:
        """Note in the OpenAPI document that each route needs a key."""
        super().add_url_rule(rule, endpoint, self.doc(security=[{"key": []}])(view_func), **options)


def public_blueprint(name: str, url_prefix: str, description: str) -> Blueprint:
    """Return a blueprint that anyone may call, and that the bot's allowed sites may read from a browser."""
    blueprint = Blueprint(name, url_prefix, description)
    blueprint.before_request(_limit_rate)
    blueprint.after_request(_share_with_allowed_site)
    return blueprint


def keyed_blueprint(name: str, url_prefix: str, description: str) -> Blueprint:
    """Return a blueprint that needs one of the bot's keys. No other site may read it: a page cannot keep a secret."""
    blueprint = _KeyedBlueprint(name, url_prefix, description)
    blueprint.before_request(_require_key)
    return blueprint


def _bot_name() -> str:
    return str((request.view_args or {}).get("bot", "default"))


def _limit_rate() -> None:
    if request.method != "OPTIONS":
        limit_to(service().settings.rate_limit)


def _require_key() -> None:
    # The scheme is Bearer, or Azure's EndpointKey. Microsoft's own clients use the other header.
    key = (
        request.headers.get("Ocp-Apim-Subscription-Key") or request.headers.get("Authorization", "").rpartition(" ")[2]
    )
    if not service().store.keys.accepts(_bot_name(), key):
        raise Unauthorized(
            "This route needs a key of the bot named in its path. Make one in the admin, "
            "and send it as `Authorization: Bearer KEY`.",
            www_authenticate=WWWAuthenticate("bearer"),
        )


def _share_with_allowed_site(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"  # a reply must not outlive its entry, nor go to another site
    with suppress(StoreError):  # the response already says so
        if (origin := request.origin) and origin in service().bot(_bot_name()).settings.allowed_origins:
            response.headers["Access-Control-Allow-Origin"] = origin
            response.headers["Access-Control-Allow-Headers"] = "Content-Type"
            response.headers["Access-Control-Expose-Headers"] = "Retry-After"
            response.headers["Access-Control-Max-Age"] = "600"
    return response
