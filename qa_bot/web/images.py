"""Serving the images that owners upload."""

import re
from functools import lru_cache

from flask import Blueprint, Flask, Response, request

from qa_bot.faq.markup import to_html
from qa_bot.web.context import service

blueprint = Blueprint("images", __name__)

# An answer holds the path alone, so that it survives a change of address.
UPLOADED = re.compile(r'(<img [^>]*?\bsrc=")/(images/[0-9a-f]{32}\.[a-z]+")')

_render = lru_cache(maxsize=1024)(to_html)  # rendering would add a fifth to the cost of a reply


def image_markdown(name: str) -> str:
    """Return what to put in an answer to show an uploaded image."""
    return f"![](/images/{name})"


def answer_html(markdown: str) -> str:
    """Return an answer as sanitised HTML, with uploaded images at their public addresses."""
    return UPLOADED.sub(lambda found: f"{found[1]}{request.url_root}{found[2]}", _render(markdown))


@blueprint.get("/images/<name>")
def image(name: str) -> Response:
    """An image's name is its hash, so a browser may keep it for good."""
    found = service().store.images.get(name)
    return Response(found.data, mimetype=found.media_type, headers={"Cache-Control": "max-age=31536000, immutable"})


def register(app: Flask) -> None:
    """Add the route."""
    app.register_blueprint(blueprint)
