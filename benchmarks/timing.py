"""Timing the same actions on FAQs of several sizes."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.large_faqs import SIZES
from benchmarks.markdown import print_table


def milliseconds(action: Callable[[], object], times: int = 1) -> float:
    """Return the median time of an action."""

    def once() -> float:
        start = time.perf_counter()
        action()
        return 1000 * (time.perf_counter() - start)

    return median(once() for _ in range(times))


def print_by_size(heading: str, measure: Callable[[int, Path], Mapping[str, float]]) -> None:
    """Print a row for each action that `measure` times, given a size and an empty folder."""
    columns = []
    for size in SIZES:
        with TemporaryDirectory() as folder:
            columns.append(measure(size, Path(folder)))
    rows = ([name, *(_rounded(column[name]) for column in columns)] for name in columns[0])
    print_table([heading, *(f"{size:,}" for size in SIZES)], rows, digits=2)


def _rounded(value: float) -> float:
    return round(value) if value >= 10 else value
