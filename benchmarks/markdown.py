"""Printing figures as the docs hold them."""

from collections.abc import Iterable, Sequence


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], digits: int = 3) -> None:
    """Print a Markdown table and a blank line. Floats get `digits` decimals; None and NaN become a dash."""

    def text(cell: object) -> str:
        if cell is None or cell != cell:
            return "-"
        return f"{cell:.{digits}f}" if isinstance(cell, float) else f"{cell:,}" if isinstance(cell, int) else str(cell)

    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(map(text, row))} |", flush=True)
    print()
