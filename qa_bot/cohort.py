"""Answering several questions in step, on one thread.

One answer runs through more code than a processor's caches hold. If all waiting questions take one step before any
takes the next, only the first finds the caches cold. After Larus & Parkes (2002), "Using Cohort Scheduling to Enhance
Server Performance". Outside a cohort, `keep_step` and `go_last` do nothing.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from greenlet import getcurrent, greenlet

Job = Callable[[], object]


class _Member(greenlet):  # type: ignore[misc]
    """Does one job after another: a new greenlet for each would cost a twentieth of an answer."""

    def run(self, job: Job) -> None:
        while True:
            job()
            job = _wait_among(_members.idle)


class _Members(threading.local):
    def __init__(self) -> None:
        self.ready, self.last, self.idle = deque[_Member](), deque[_Member](), deque[_Member]()


_members = _Members()


def run(jobs: Iterable[Job]) -> None:
    """Do the jobs in step. None may raise, and none may wait long before it has called `go_last`."""
    for job in jobs:
        (_members.idle.pop() if _members.idle else _Member()).switch(job)
    while waiting := _members.ready or _members.last:
        waiting.popleft().switch()


def keep_step() -> None:
    """Let the others catch up. Hold no lock meanwhile, unless it is re-entrant: they share this thread."""
    _wait_among(_members.ready)


def go_last() -> None:
    """Let the others finish, since what follows may take long."""
    _wait_among(_members.last)


def _wait_among(others: deque[_Member]) -> Any:
    if isinstance(member := getcurrent(), _Member) and member.parent is not None:
        others.append(member)
        return member.parent.switch()
    return None
