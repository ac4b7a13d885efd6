"""Does confidence mean what it says? `python -m benchmarks.calibration` plots it, on questions not fitted on."""

from dataclasses import replace

import numpy as np
from matplotlib.figure import Figure

from benchmarks.markdown import print_table
from benchmarks.refit import gather_all, outcomes
from benchmarks.tasks import HELD_OUT, PUBLIC, ROOT, Task, shrunk, suite, written
from cnsim import Similarity
from qa_bot.ranking.scoring import fitted_weights

EDGES = [0.1, 0.3, 0.5, 0.7, 0.85]


def joined(tasks: list[Task]) -> Task:
    """Return one FAQ with the entries and the questions of several."""
    entries = [replace(entry, id=task.name + entry.id) for task in tasks for entry in task.entries]
    cases = [
        replace(case, expected=frozenset(task.name + id for id in case.expected))
        for task in tasks
        for case in task.cases
    ]
    return Task("joined", tuple(entries), cases)


def main() -> None:
    named = {name: suite(name) for name in (*PUBLIC, "railway")} | {HELD_OUT: written(HELD_OUT)}
    large = joined([named[name] for name in ("general", "medical", "railway")])
    groups = {
        "5 entries": [small for task in named.values() for small in shrunk(task, 5, copies=20)],
        "24 to 64 entries": [named[name] for name in ("telecom", "assistant", "bank", "english")],
        "113 and 880 entries, real FAQs": [named[HELD_OUT], named["railway"]],
        f"{len(large.entries):,} entries": [large],
    }
    figure, similarity, rows = Figure(figsize=(5.5, 5), layout="constrained"), Similarity(), []
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="lightgrey")
    for name, tasks in groups.items():
        examples = [example for some in gather_all(tasks, similarity).values() for example in some]
        replies = outcomes(examples, fitted_weights(encoder=False))
        said, right = np.array([(it.reply.confidence, it.first_is_right) for it in replies]).T
        bins = np.digitize(said, EDGES)
        points = np.array([(said[bins == b].mean(), right[bins == b].mean(), sum(bins == b)) for b in np.unique(bins)])
        axes.plot(points[:, 0], points[:, 1], marker="o", label=name)
        gaps = points[:, 1] - points[:, 0]
        rows.append([name, len(said), 100 * np.average(abs(gaps), weights=points[:, 2]), 100 * (right - said).mean()])
    axes.set(xlabel="confidence", ylabel="share of first candidates that are right")
    axes.legend()
    figure.savefig(ROOT / "docs/images/calibration.png", dpi=110)
    print_table(["FAQ", "questions", "mean gap, points", "right minus confidence"], rows, digits=1)


if __name__ == "__main__":
    main()
