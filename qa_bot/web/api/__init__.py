"""The JSON API: for visitors, for holders of a key, and for clients of Azure QnA Maker and AnyQ."""

from flask import Flask
from flask_smorest import Api

from qa_bot.web.api import anyq, azure, errors, managing, reference, visiting

_BOT = {"name": "bot", "in": "path", "description": "The bot's name.", "example": "default"}
_DOCUMENT = {
    "title": "qa-bot API",
    "version": "1",
    "openapi_version": "3.1.0",
    "components": {"securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
}


class _Api(Api):  # type: ignore[misc]
    ERROR_SCHEMA = errors.ErrorSchema

    def _register_error_handlers(self) -> None:
        """Leave the pages' errors alone: each of the API's blueprints handles its own."""


def register(app: Flask) -> None:
    """Add the API's routes, its OpenAPI document and its reference page."""
    api = _Api(app, spec_kwargs=_DOCUMENT)
    for module in (visiting, managing, azure):
        api.register_blueprint(module.blueprint, parameters=[dict(_BOT)])
    api.register_blueprint(anyq.blueprint)
    app.extensions["openapi"] = api.spec
    app.register_blueprint(reference.blueprint)
    app.before_request(errors.refuse_unknown_route)
