"""Telling a person at a terminal what a slow command is doing."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

DELAY, TICK = 0.3, 0.2  # seconds


@contextmanager
def waiting(step: str) -> Iterator[Callable[[str], None]]:
    """Show the step and a clock on standard error until the block ends, and yield a function that names the next step.

    A quick block shows nothing, and neither does one whose standard error goes to a file or a pipe.
    """
    steps, ended = [step], threading.Event()

    def show() -> None:
        if sys.stderr.isatty() and not ended.wait(DELAY):
            from tqdm import tqdm

            with tqdm(desc=steps[-1], bar_format="{desc}… {elapsed}", leave=False) as line:
                while not ended.wait(TICK):
                    line.set_description_str(steps[-1])

    clock = threading.Thread(target=show, daemon=True)
    clock.start()
    try:
        yield steps.append
    finally:
        ended.set()
        clock.join()
