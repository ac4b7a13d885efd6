"""The Python service as a FAQ grows: `python -m benchmarks.service_speed [POSTGRESQL_URL]`.

A PostgreSQL database must be one to throw away.
"""

import sys
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path

from benchmarks.large_faqs import faq_file, unseen_questions
from benchmarks.timing import milliseconds, print_by_size
from qa_bot.service import Service
from qa_bot.service.upkeep import back_up
from qa_bot.settings import Settings


def measure(database_url: str | None, size: int, folder: Path) -> dict[str, float]:
    service = Service(Settings(data_dir=folder, database_url=database_url))
    service.warm_up()
    store, bot, file, questions = service.store, f"size-{size}", faq_file(size), cycle(unseen_questions(200))

    def edit() -> None:
        store.entries.change(bot, ["1"], lambda entry: replace(entry, answer=f"{entry.answer}。"), "benchmark")

    times = {
        "import": milliseconds(lambda: service.imports.apply(bot, file, "faq.jsonl", create=True)),
        "load and index": milliseconds(service.warm_up),
        "version check": milliseconds(lambda: service.bot(bot), 1000),
        "ask": milliseconds(lambda: service.ask(bot, next(questions)), 100),
        "complete": milliseconds(lambda: service.complete(bot, next(questions)[:3]), 100),
        "search": milliseconds(lambda: store.entries.search(bot, "电话"), 3),
        "edit an entry": milliseconds(edit, 10),
        "export": milliseconds(lambda: service.export(bot, "jsonl")),
        "back up": milliseconds(lambda: back_up(service.settings, folder / "backup")),
        "roll back the import": milliseconds(lambda: store.history.roll_back(bot, 0)),
    }
    store.bots.delete(bot)
    return times


if __name__ == "__main__":
    url = sys.argv[1] if sys.argv[1:] else None
    print_by_size(f"ms on {'PostgreSQL' if url else 'SQLite'}, by entries", partial(measure, url))
