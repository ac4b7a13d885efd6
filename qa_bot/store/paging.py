"""One page of a long list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from sqlalchemy import Connection, func

from qa_bot.store.database import AnyRow, Query

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    """Pages count from 1, and an empty list has one."""

    items: list[T]
    total: int
    page: int
    pages: int


def paginate(connection: Connection, query: Query, page: int, per_page: int, convert: Callable[[AnyRow], T]) -> Page[T]:
    """Return a page of an ordered query's rows, or the nearest page that there is."""
    counting = query.with_only_columns(func.count(), maintain_column_froms=True).order_by(None)
    total = connection.execute(counting).scalar_one()
    page, pages = _nearest(page, total, per_page)
    rows = connection.execute(query.limit(per_page).offset((page - 1) * per_page)) if total else ()
    return Page([convert(row) for row in rows], total, page, pages)


def page_of(items: Sequence[T], page: int, per_page: int, later: int = 0) -> Page[T]:
    """Return a page of a list, or the nearest page that there is. `later` items follow it, but are not at hand."""
    page, pages = _nearest(page, len(items) + later, per_page)
    return Page(list(items[(page - 1) * per_page : page * per_page]), len(items) + later, page, pages)


def _nearest(page: int, total: int, per_page: int) -> tuple[int, int]:
    pages = max(1, -(-total // per_page))
    return min(max(page, 1), pages), pages
