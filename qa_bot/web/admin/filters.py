"""What the pages' templates can call."""

from collections.abc import Iterator
from datetime import datetime
from itertools import count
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
    for function in (number, percent, moment, excerpt, rendered):
        admin.add_app_template_filter(function)
    for helper in (page_url, axis_step, differences, edits):
        admin.add_app_template_global(helper)
    admin.context_processor(lambda: {"max_bytes": MAX_BYTES, "max_wordings": MAX_WORDINGS})


def number(value: int) -> str:
    """Group the digits in threes."""
    return f"{value:,}"


def percent(share: float) -> str:
    """Write a share to a tenth of a percent."""
    return f"{round(100 * share, 1):g}%"


def moment(at: datetime) -> str:
    """Write a time as the clock shows it in the bot's time zone."""
    return f"{at.astimezone(ZoneInfo(g.bot.settings.time_zone)):%Y-%m-%d %H:%M}"


def excerpt(markdown: str) -> str:
    """Return the start of an answer as plain text."""
    return to_text(markdown[: 10 * _EXCERPT_LENGTH])[:_EXCERPT_LENGTH]


def rendered(markdown: str) -> Markup:
    """Return an answer as visitors see it, sanitised."""
    return Markup(answer_html(markdown))


def axis_step(most: float) -> int:
    """Return the least round number of which four reach `most`."""
    steps: Iterator[int] = (
        tenths * 10**power // 10 for power in count() for tenths in (10, 15, 20, 25, 30, 40, 50, 80)
    )
    return next(step for step in steps if 4 * step >= most)


def page_url(page: int) -> str:
    """Link to another page of the list being shown."""
    return "?" + urlencode({**request.args, "page": page})
