"""Reading what the owner typed."""

from collections.abc import Callable
from typing import TypeVar

from flask import request

from qa_bot.store.errors import InvalidError

T = TypeVar("T")


def tidy(typed: str) -> str:
    """Undo the browser's line endings, and drop space around the text."""
    return typed.replace("\r\n", "\n").strip()


def text(name: str) -> str:
    """Return a field that the form must have."""
    return tidy(request.form[name])


def lines(name: str) -> tuple[str, ...]:
    """Return a field's distinct lines, without blank ones."""
    return tuple(dict.fromkeys(line.strip() for line in text(name).split("\n") if line.strip()))


def optional(name: str, parse: Callable[[str], T], advice: str) -> T | None:
    """Parse a field that may be left blank. `advice` says what to type in place of a bad value."""
    try:
        return parse(typed) if (typed := text(name)) else None
    except ValueError:
        raise InvalidError(advice) from None


def revision() -> int:
    """Return the revision at which the form was opened. An unreadable one counts as out of date."""
    return request.form.get("revision", -1, type=int)


def page_number() -> int:
    """Return the page of a list that the address asks for."""
    return request.args.get("page", 1, type=int)
