"""Paging a list that is in memory."""

from collections.abc import Sequence
from typing import TypeVar

from qa_bot.store.paging import Page
from qa_bot.web.admin.forms import page_number

T = TypeVar("T")


def page_of(items: Sequence[T], per_page: int) -> Page[T]:
    """Return the page that the address asks for, or the nearest that there is."""
    pages = max(1, -(-len(items) // per_page))
    page = min(max(page_number(), 1), pages)
    return Page(list(items[(page - 1) * per_page : page * per_page]), len(items), page, pages)
