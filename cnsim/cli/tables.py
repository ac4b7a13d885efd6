"""Tables that line up in a terminal, where a Chinese character is two columns wide."""

from collections.abc import Sequence
from unicodedata import east_asian_width

Cell = str | float | None


def table(rows: Sequence[Sequence[Cell]]) -> str:
    """Return the rows in columns, with numbers to four places and a dash for what is unknown."""
    texts = [list(map(_text, row)) for row in rows]
    widths = [max(map(_width, column)) for column in zip(*texts, strict=True)]
    padded = ([text + " " * (width - _width(text)) for text, width in zip(row, widths, strict=True)] for row in texts)
    return "\n".join("  ".join(row).rstrip() for row in padded)


def _text(cell: Cell) -> str:
    if cell is None:
        return "-"
    return "".join(filter(str.isprintable, cell)) if isinstance(cell, str) else f"{cell:.4f}"


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
