"""The chat page and the widget."""

import mimetypes

from flask import Flask

from qa_bot.web.chat.pages import blueprint


def register(app: Flask) -> None:
    """Add the routes that visitors' browsers open."""
    # Browsers refuse a module of any other type, and Windows' registry may call it text/plain.
    mimetypes.add_type("text/javascript", ".js")
    app.register_blueprint(blueprint)
