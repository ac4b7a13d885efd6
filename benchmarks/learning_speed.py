"""The learning pages on a large log and a large FAQ: python -m benchmarks.learning_speed"""

import random
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.markdown import print_table
from benchmarks.tasks import PUBLIC, suite, suite_faq
from qa_bot.faq import Entry
from qa_bot.learning.health import examine
from qa_bot.ranking.tuning import Tuning
from qa_bot.service import Service
from qa_bot.settings import Settings
from qa_bot.store.events import Asked, Event, Reacted
from qa_bot.store.tables import now
from qa_bot.web.app import create_app

SIZES = (1000, 100_000)
PAGES = ("inbox", "dashboard?days=90", "thresholds")
PASSWORD = "a benchmark"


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


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def measure(size: int, folder: Path) -> dict[str, float]:
    service, texts = Service(Settings(data_dir=folder)), questions(size)
    service.imports.apply("default", suite_faq("telecom"), "faq.jsonl")
    service.store.login.set_password(PASSWORD)
    service.warm_up()
    app = create_app(service)
    app.config["WTF_CSRF_ENABLED"] = False
    client = app.test_client()
    client.post("/admin/login", data={"password": PASSWORD})

    def open_page(page: str) -> None:
        assert client.get(f"/admin/bots/default/{page}").status_code == 200

    log, entries = events(texts), [Entry(str(n), text, f"{text}的答案") for n, text in enumerate(texts)]
    times = {"write that many questions": seconds(lambda: service.store.questions.record(log))}
    for page in PAGES:
        times[f"{page}, first time"] = seconds(lambda page=page: open_page(page))
        times[f"{page}, again"] = seconds(lambda page=page: open_page(page))
    times["health check of that many entries"] = seconds(
        lambda: examine(entries, service.similarity, Tuning(), date.today())
    )
    return times


def main() -> None:
    with TemporaryDirectory() as folder:
        columns = [measure(size, Path(folder, str(size))) for size in SIZES]
    rows = [[name, *(times[name] for times in columns)] for name in columns[0]]
    print_table(["seconds", *(f"{size:,}" for size in SIZES)], rows, digits=2)


if __name__ == "__main__":
    main()
