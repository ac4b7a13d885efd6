"""What the store's operations take on a small FAQ and a large one: `python -m benchmarks.store [POSTGRESQL_URL]`.

The FAQs are numbered copies of the sample. A PostgreSQL database must be one to throw away.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.admin_pages import SIZES, faq_file
from benchmarks.markdown import print_table
from qa_bot.service import Service
from qa_bot.service.upkeep import back_up
from qa_bot.settings import Settings

QUESTION = "7号店怎么申请退款"


def milliseconds(action: Callable[[], object], times: int = 1) -> float:
    start = time.perf_counter()
    for _ in range(times):
        action()
    return 1000 * (time.perf_counter() - start) / times


def measure(size: int, folder: Path, database_url: str | None) -> dict[str, float]:
    folder.mkdir()
    service = Service(Settings(data_dir=folder, database_url=database_url))
    service.warm_up()
    store, bot, file = service.store, f"size-{size}", faq_file(size)

    def edit() -> None:
        store.entries.change(bot, ["1"], lambda entry: replace(entry, answer=f"{entry.answer}。"), "benchmark")

    times = {
        "import": milliseconds(lambda: service.imports.apply(bot, file, "faq.jsonl", create=True)),
        "load and index": milliseconds(service.warm_up),
        "version check": milliseconds(lambda: service.bot(bot), times=2000),
        "answer": milliseconds(lambda: service.ask(bot, QUESTION), times=100),
        "edit an entry": milliseconds(edit, times=10),
        "first answer after an edit": milliseconds(
            lambda: service.ask(bot, store.entries.get(bot, "1").entry.question)
        ),
        "next answers": milliseconds(lambda: service.ask(bot, store.entries.get(bot, "1").entry.question), times=20),
    }
    service.warm_up()
    times |= {
        "search": milliseconds(lambda: store.entries.search(bot, "退款"), times=3),
        "filter by state": milliseconds(lambda: store.entries.search(bot, state="disabled"), times=3),
        "count by category": milliseconds(lambda: store.entries.categories(bot), times=3),
        "back up": milliseconds(lambda: back_up(service.settings, folder / "backup")),
        "roll back the import": milliseconds(lambda: store.history.roll_back(bot, 0)),
    }
    store.bots.delete(bot)
    return times


def main(database_url: str | None = None) -> None:
    with TemporaryDirectory() as folder:
        columns = [measure(size, Path(folder, str(size)), database_url) for size in SIZES]
    rows = ([name, *(column[name] for column in columns)] for name in columns[0])
    print_table(["ms", *(f"{size:,} entries" for size in SIZES)], rows, digits=2)


if __name__ == "__main__":
    main(*sys.argv[1:])
