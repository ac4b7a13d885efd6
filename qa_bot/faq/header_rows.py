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
    if wide and all(len(cell) <= 20 for cell in wide[0][1]):
        index, cells = wide[0]
        names = [name for cell in cells if not SERIAL.fullmatch(cell) and (name := recognise(cell))]
        if any(not name.vague for name in names) or (len(names) > 1 and not any(map(asks, cells))):
            return index
    return None
