"""qa-bot beside bm25s and the hybrid peer, for accuracy and cost: `python -m benchmarks.compare [TASK...]`. Linux."""

import sys
from collections.abc import Iterator

import click

from benchmarks.markdown import print_table
from benchmarks.peers import PEERS
from benchmarks.processes import measure, qa_bot
from benchmarks.tasks import PUBLIC, suite, suite_faq
from qa_bot.ranking.evaluation import FIGURES


def rows(names: tuple[str, ...]) -> Iterator[list[object]]:
    for name in names:
        task, faq = suite(name), suite_faq(name)
        peers = [peer for peer in PEERS if "answers" not in peer or name not in PUBLIC]  # theirs are placeholders
        commands = {peer: [sys.executable, "-m", "benchmarks.peers", peer, str(faq)] for peer in peers}
        for system, command in ({"qa-bot": qa_bot(faq)} | commands).items():
            run = measure(command, task)
            yield [name, system, *run.figures.values(), f"{run.milliseconds:.2f}", f"{run.start:.2f}", run.megabytes]


@click.command()
@click.argument("tasks", nargs=-1)
def main(tasks: tuple[str, ...]) -> None:
    header = ["task", "system", *FIGURES, "ms per question", "s to first answer", "peak MB"]
    print_table(header, rows(tasks or ("general", "railway")), digits=1)


if __name__ == "__main__":
    main()
