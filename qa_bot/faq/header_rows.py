"""Which row of a table is its header."""

import re
from collections.abc import Sequence

from qa_bot.faq.headers import recognise
from qa_bot.faq.phrasing import asks

HEADER_ROWS = 30  # how far down a header may stand

SERIAL = re.compile(r"[A-Za-z]{0,4}[-_]?[\d.、-]+")


def named_roles(cells: Sequence[str]) -> dict[str, bool]:
    """Whether a row names a question column and an answer column: absent, vaguely (False) or clearly (True)."""
    roles: dict[str, bool] = {}
    for name in filter(None, map(recognise, filter(None, cells))):
        if name.role in ("question", "answer"):
            roles[name.role] = roles.get(name.role, False) or not name.vague
    return roles


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row clearly names both a question column and an answer column."""
    return sum(named_roles(cells).values()) == 2


def find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """Return the index of the header among a table's first rows."""
    wide = [(index, cells) for index, cells in enumerate(rows[:HEADER_ROWS]) if sum(map(bool, cells)) > 1]
    for position, (index, cells) in enumerate(wide):
        roles = named_roles(cells)
        if len(roles) == 2 and (any(roles.values()) or position == 0):
            return index
        if any(map(asks, cells)):  # the entries have begun
            break
    # Failing that, the first row that spans the table: a narrower one above it names the author or the date.
    width = max((sum(map(bool, cells)) for _, cells in wide), default=0)
    for index, cells in wide:
        if _is_partly_known(cells):
            return index
        if sum(map(bool, cells)) * 2 > width or any(map(asks, cells)):
            break
    return None


def _is_partly_known(cells: Sequence[str]) -> bool:
    """Whether a row of short cells has one clear name of a column, or several vague ones."""
    names = [name for cell in cells if not SERIAL.fullmatch(cell) and (name := recognise(cell))]
    is_known = any(not name.vague for name in names) or (len(names) > 1 and not any(map(asks, cells)))
    return is_known and all(len(cell) <= 20 for cell in cells)
