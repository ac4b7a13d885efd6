"""What the pages' templates can call."""

from datetime import datetime
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from flask import Blueprint, g, request
from markupsafe import Markup

from qa_bot.faq import MAX_BYTES, MAX_WORDINGS
from qa_bot.faq.markup import to_text
from qa_bot.web.admin.differences import differences, edits
from qa_bot.web.images import answer_html

_EXCERPT_LENGTH = 160


def install(admin: Blueprint) -> None:
    """Give templates the functions below."""
    for function in (number, moment, excerpt, rendered):
        admin.add_app_template_filter(function)
    for helper in (page_url, differences, edits):
        admin.add_app_template_global(helper)
    admin.context_processor(lambda: {"max_bytes": MAX_BYTES, "max_wordings": MAX_WORDINGS})


def number(value: int) -> str:
    """Group the digits in threes."""
    return f"{value:,}"


def moment(at: datetime) -> str:
    """Write a time as the clock shows it in the bot's time zone."""
    return f"{at.astimezone(ZoneInfo(g.bot.settings.time_zone)):%Y-%m-%d %H:%M}"


def excerpt(markdown: str) -> str:
    """Return the start of an answer as plain text."""
    return to_text(markdown[: 10 * _EXCERPT_LENGTH])[:_EXCERPT_LENGTH]


def rendered(markdown: str) -> Markup:
    """Return an answer as visitors see it, sanitised."""
    return Markup(answer_html(markdown))


def page_url(page: int) -> str:
    """Link to another page of the list being shown."""
    return "?" + urlencode({**request.args, "page": page})
