"""Every failure of the API, in one shape: {"error": {"code", "message", "fields"}}. It is also Azure's."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from flask import Response, request, url_for
from marshmallow import Schema, fields
from werkzeug.exceptions import HTTPException

from qa_bot.errors import UserError
from qa_bot.store.errors import StoreError
from qa_bot.web.api.wire import respond

# Spelt out, because Python's own names for 413 and 422 differ between its versions.
CODES = {
    400: "bad_request",
    401: "unauthorized",
    404: "not_found",
    405: "method_not_allowed",
    409: "conflict",
    413: "too_large",
    422: "invalid",
    429: "rate_limited",
    503: "unavailable",
}
_PREFIXES = ("/api/", "/qnamaker/", "/anyq")


class ProblemSchema(Schema):
    code = fields.String(required=True, metadata={"enum": [*CODES.values(), "failed"]})
    message = fields.String(required=True, metadata={"description": "The cause, and how to mend it."})
    by_field = fields.Dict(
        fields.String(),
        fields.String(),
        data_key="fields",
        required=True,
        metadata={"description": "What is wrong with each invalid field."},
    )


class ErrorSchema(Schema):
    error = fields.Nested(ProblemSchema, required=True)


def http_error(error: HTTPException) -> Response:
    """Answer an error of routing, parsing, validation or rate limiting."""
    status = error.code or HTTPStatus.INTERNAL_SERVER_ERROR
    by_location = getattr(error, "data", {}).get("messages", {})
    problems = dict(problem for messages in by_location.values() for problem in _flatten(messages))
    messages = {
        404: f"No such route. The routes are listed at {url_for('api_reference.page')}.",
        413: f"The body is over this route's limit of {request.max_content_length} bytes.",
        422: " ".join(f"{field}: {message}" for field, message in list(problems.items())[:3]),
        429: f"Too many requests: the limit is {error.description}. Wait for the seconds in Retry-After.",
    }
    response = _failure(status, messages.get(status) or error.description or error.name, problems)
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def user_error(error: UserError) -> Response:
    """Answer a refusal by the store, the ranker or a file reader."""
    return _failure(error.status if isinstance(error, StoreError) else 422, str(error), {})


def refuse_unknown_route() -> Response | None:
    """Answer a request under the API's paths that no blueprint claims."""
    if request.routing_exception and request.path.startswith(_PREFIXES):
        return http_error(request.routing_exception)
    return None


def _failure(status: int, message: str, problems: dict[str, str]) -> Response:
    return respond({"error": {"code": CODES.get(status, "failed"), "message": message, "fields": problems}}, status)


def _flatten(messages: dict[Any, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Turn marshmallow's nested messages into pairs such as ("questions.3", "…")."""
    for name, found in messages.items():
        if isinstance(found, dict):
            yield from _flatten(found, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", " ".join(found)
