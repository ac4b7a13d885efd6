"""The ranker on every task's test questions: `python -m benchmarks.accuracy [--profile P] [--encoder NAME]`."""

from functools import partial
from statistics import fmean

import click

from benchmarks.markdown import print_table
from benchmarks.tasks import HELD_OUT, PUBLIC, encoder_named, suite, written
from cnsim import Similarity
from qa_bot.ranking.evaluation import FIGURES, figures, run
from qa_bot.ranking.ranker import Ranker
from qa_bot.ranking.tuning import Profile, Tuning


@click.command()
@click.option("--profile", type=click.Choice(["default", "paper"]), default="default")
@click.option("--encoder", help="A sentence-transformers model.")
@click.option("--kinds", is_flag=True, help="Add a row for each kind of message.")
def main(profile: Profile, encoder: str | None, kinds: bool) -> None:
    similarity, model, rows = Similarity(), encoder_named(encoder), []
    for task in [*map(suite, (*PUBLIC, "railway", "contrast")), written(HELD_OUT)]:
        ranker = Ranker(task.entries, similarity, Tuning(profile), model)
        outcomes = run(task.cases, partial(ranker.ask, top=1, explain=False))
        rows.append([task.name, *figures(outcomes).values()])
        if task.name == PUBLIC[-1]:
            rows.append(["**mean of the six**", *map(fmean, list(zip(*rows, strict=True))[1:])])
        for kind in sorted({case.kind for case in task.cases} - {""}) if kinds else ():
            rows.append([f"– {kind}", *figures([it for it in outcomes if it.case.kind == kind]).values()])
    print_table(["task", *FIGURES], rows, digits=1)


if __name__ == "__main__":
    main()
