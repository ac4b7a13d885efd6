"""Headers that every response carries, unless its view set its own."""

from collections.abc import Iterable

from flask import Flask, Response


def content_policy(frame_ancestors: Iterable[str] = ()) -> str:
    """Return the content security policy. Only an answer's images may come from another host."""
    framers = " ".join(["'self'", *frame_ancestors])
    return (
        "default-src 'self'; img-src 'self' data: https: http:; object-src 'none'; base-uri 'none'; "
        f"form-action 'self'; frame-ancestors {framers}"
    )


HEADERS = {
    "Content-Security-Policy": content_policy(),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def register(app: Flask) -> None:
    """Add the headers. Register this first, so that it runs after the blueprints' own hooks."""

    @app.after_request
    def add_headers(response: Response) -> Response:
        own = {name.title() for name, _ in response.headers}  # `in` would raise and catch for each that is absent
        response.headers.extend([header for header in HEADERS.items() if header[0] not in own])
        return response
