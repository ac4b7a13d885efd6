"""How two states of an entry differ, as pieces of text to strike out, highlight or leave plain."""

import re
from collections.abc import Iterator
from dataclasses import fields
from difflib import SequenceMatcher
from itertools import groupby
from typing import Literal, NamedTuple

from qa_bot.faq import FIELDS, Entry

_CONTEXT = 40  # characters kept on each side of a change
_MAX_CLAUSES = 600  # difflib can take quadratic time, so a longer text counts as one clause


class Piece(NamedTuple):
    """Text that stayed, went or came."""

    kind: Literal["same", "removed", "added"]
    text: str


def differences(before: Entry, after: Entry) -> Iterator[tuple[str, list[Piece]]]:
    """Yield the label and the pieces of each field that is not the same."""
    for name in (field.name for field in fields(Entry)):
        old, new = getattr(before, name), getattr(after, name)
        if old == new:
            continue
        if name in ("question", "answer"):
            yield FIELDS[name], edits(old, new)
        else:
            yield FIELDS[name], _exchanged(_items(name, old), _items(name, new))


def edits(old: str, new: str) -> list[Piece]:
    """Compare two texts clause by clause, which reads better than by character. Long stretches alike are cut short."""
    a, b = _clauses(old), _clauses(new)
    blocks = SequenceMatcher(None, a, b).get_opcodes()
    pieces = (piece for _, i, j, k, m in blocks for piece in _trimmed("".join(a[i:j]), "".join(b[k:m])) if piece.text)
    runs = ((kind, "".join(piece.text for piece in run)) for kind, run in groupby(pieces, lambda piece: piece.kind))
    return [Piece(kind, _shortened(text) if kind == "same" else text) for kind, text in runs]


def _clauses(text: str) -> list[str]:
    clauses = re.split(r"([，。；：！？,;:!?\n])", text)
    return clauses if len(clauses) <= _MAX_CLAUSES else [text]


def _trimmed(old: str, new: str) -> tuple[Piece, ...]:
    start = _shared_start(old, new)
    old, new = old.removeprefix(start), new.removeprefix(start)
    end = _shared_start(old[::-1], new[::-1])[::-1]
    went, came = old.removesuffix(end), new.removesuffix(end)
    return Piece("same", start), Piece("removed", went), Piece("added", came), Piece("same", end)


def _shared_start(a: str, b: str) -> str:
    return a[: next((place for place, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), len(b))]


def _shortened(text: str) -> str:
    return text if len(text) <= 3 * _CONTEXT else f"{text[:_CONTEXT]}……{text[-_CONTEXT:]}"


def _items(name: str, value: object) -> dict[str, None]:
    """Return a field's values as an ordered set of texts."""
    if isinstance(value, tuple):
        return dict.fromkeys(f"编号 {item}" if name == "related" else item for item in value)
    if isinstance(value, bool):
        return {"启用" if value else "停用": None}
    return {str(value): None} if value else {}


def _exchanged(old: dict[str, None], new: dict[str, None]) -> list[Piece]:
    went = [Piece("removed", item) for item in old if item not in new]
    came = [Piece("added", item) for item in new if item not in old]
    return went + came or [Piece("same", "顺序有调整")]
