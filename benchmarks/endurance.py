"""A server's memory over many different questions, on Linux: `python -m benchmarks.endurance`.

Each question is the start of one real test question and the end of another, with a made-up order number.
"""

import random
import re
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import click

from benchmarks.markdown import print_table
from benchmarks.tasks import PUBLIC, suite, suite_faq
from benchmarks.traffic import qa_bot, send, serving

STEPS = 8


@click.command()
@click.option("--questions", default=400_000, show_default=True)
@click.option("--workers", default=2, show_default=True)
def main(questions: int, workers: int) -> None:
    endless, step = different_questions(), questions // STEPS
    with serving(qa_bot(suite_faq("medical")), workers) as (port, server):
        send(port, islice(endless, 1), connections=1, seconds=600)
        time.sleep(1)  # until the other workers have started too

        def rows() -> Iterator[list[int]]:
            for number in range(1, STEPS + 1):
                run = send(port, islice(endless, step), connections=8, seconds=600)
                children = Path(f"/proc/{server}/task/{server}/children").read_text().split()
                total = sum(megabytes(pid, "Pss") for pid in [server, *children])
                yield [number * step, run.errors, total, max(megabytes(pid, "Private_Dirty") for pid in children)]

        print_table(["questions", "errors", "all processes (PSS), MB", "a worker's own, MB"], rows())


def different_questions() -> Iterator[str]:
    chance = random.Random(0)
    real = [case.query[:100] for name in PUBLIC for case in suite(name).cases]
    for number in count():
        first, second = chance.sample(real, 2)
        yield f"{first[: len(first) // 2]}{second[len(second) // 2 :]} sn{number}"


def megabytes(pid: int | str, kind: str) -> int:
    return int(re.findall(rf"^{kind}: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE)[0]) // 1024


if __name__ == "__main__":
    main()
