"""qa-bot beside bm25s and the hybrid peer, for accuracy and cost: `python -m benchmarks.compare [TASK...]`. Linux."""

import sys
from collections.abc import Iterator
from statistics import median_low

import click

from benchmarks.markdown import print_table
from benchmarks.peers import PEERS
from benchmarks.processes import measure, qa_bot
from benchmarks.tasks import PUBLIC, suite, suite_faq
from qa_bot.ranking.evaluation import FIGURES


def rows(names: tuple[str, ...], runs: int) -> Iterator[list[object]]:
    for name in names:
        task, faq = suite(name), suite_faq(name)
        peers = [peer for peer in PEERS if "answers" not in peer or name not in PUBLIC]  # theirs are placeholders
        commands = {peer: [sys.executable, "-m", "benchmarks.peers", peer, str(faq)] for peer in peers}
        commands = {"qa-bot": qa_bot(faq)} | commands
        # The systems take turns, so that a slow spell of the machine falls on them all.
        rounds = [[measure(command, task) for command in commands.values()] for _ in range(runs)]
        for system, own in zip(commands, zip(*rounds, strict=True), strict=True):
            milliseconds, start, megabytes = map(median_low, zip(*[run[1:] for run in own], strict=True))
            yield [name, system, *own[0].figures.values(), f"{milliseconds:.2f}", f"{start:.2f}", megabytes]


@click.command()
@click.argument("tasks", nargs=-1)
@click.option("--runs", default=3, show_default=True, help="The costs are medians over these.")
def main(tasks: tuple[str, ...], runs: int) -> None:
    header = ["task", "system", *FIGURES, "ms per question", "s to first answer", "peak MB"]
    print_table(header, rows(tasks or ("general", "railway"), runs), digits=1)


if __name__ == "__main__":
    main()
