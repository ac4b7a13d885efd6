"""What every blueprint shares: the service and the CSRF guard."""

from flask import current_app
from flask_wtf import CSRFProtect

from qa_bot.service import Service


def service() -> Service:
    """Return the service of the application that is handling this request."""
    found: Service = current_app.extensions["qa_bot"]
    return found


csrf = CSRFProtect()
