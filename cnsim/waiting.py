"""Telling a person at a terminal what a slow command is doing."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

DELAY, TICK = 0.3, 0.2  # seconds


@contextmanager
def waiting(step: str) -> Iterator[Callable[[str], None]]:
    """Show the step and a clock on standard error until the block ends, and yield a function that names the next step.

    A quick block shows nothing, and neither does one whose standard error goes to a file or a pipe.
    """
    if not sys.stderr.isatty():
        yield lambda step: None
        return
    from tqdm import tqdm

    ended = threading.Event()

    def tick() -> None:
        while not ended.wait(TICK):
            line.update()

    with tqdm(desc=step, bar_format="{desc}… {elapsed}", delay=DELAY, miniters=1, leave=False) as line:
        clock = threading.Thread(target=tick, daemon=True)
        clock.start()
        try:
            yield partial(line.set_description_str, refresh=False)
        finally:
            ended.set()
            clock.join()
