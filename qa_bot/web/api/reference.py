"""The OpenAPI document, and a reference page drawn from it with no script."""

from typing import Any

from flask import Blueprint, Response, current_app, render_template, request

from qa_bot.web.api.wire import respond

blueprint = Blueprint("api_reference", __name__, url_prefix="/api/v1")


@blueprint.get("/openapi.json")
def document() -> Response:
    return respond(_document())


@blueprint.get("/docs")
def page() -> str:
    return render_template("chat/reference.html", document=_document())


def _document() -> dict[str, Any]:
    return {**current_app.extensions["openapi"].to_dict(), "servers": [{"url": request.url_root.rstrip("/")}]}
