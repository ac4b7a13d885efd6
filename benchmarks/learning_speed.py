"""The learning pages as the question log grows: `python -m benchmarks.learning_speed`."""

import random
from datetime import timedelta
from pathlib import Path

from benchmarks.tasks import PUBLIC, suite, suite_faq
from benchmarks.timing import milliseconds, print_by_size
from benchmarks.web_speed import ADMIN, logged_in, request
from qa_bot.service import Service
from qa_bot.settings import Settings
from qa_bot.store.events import Asked, Event, Reacted
from qa_bot.store.tables import now

PAGES = {"inbox": "inbox", "dashboard, 90 days": "dashboard?days=90", "thresholds": "thresholds"}


def questions(how_many: int) -> list[str]:
    """Return nearly all distinct questions, each made of the start of one real question and the end of another."""
    real, chance = [case.query for name in PUBLIC for case in suite(name, "fit").cases], random.Random(0)
    return [a[: len(a) * 2 // 3 + 1] + b[-4:] for a, b in (chance.sample(real, 2) for _ in range(how_many))]


def events(texts: list[str]) -> list[Event]:
    """Return a log of 80 days in which two questions in three were not answered, and one in thirty was rated."""
    log: list[Event] = []
    for number, text in enumerate(texts):
        ask_id, at = f"{number:032x}", now() - timedelta(days=80 * number / len(texts))
        log.append(Asked("default", ask_id, at, text, ("answer", "suggest", "none")[number % 3], 0.5, "1"))
        if number % 30 == 0:
            log.append(Reacted("default", ask_id, at, "helpful", "1"))
    return log


def measure(size: int, folder: Path) -> dict[str, float]:
    service, log = Service(Settings(data_dir=folder)), events(questions(size))
    service.imports.apply("default", suite_faq("telecom"), "faq.jsonl")
    service.warm_up()
    client = logged_in(service)
    times = {"write that many questions": milliseconds(lambda: service.store.questions.record(log))}
    return times | {name: milliseconds(request(client, ADMIN + path)) for name, path in PAGES.items()}


if __name__ == "__main__":
    print_by_size("ms, by logged questions", measure)
