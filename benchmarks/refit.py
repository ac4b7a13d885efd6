"""Fit the ranker's weights: `python -m benchmarks.refit [--encoder NAME]`. No test question takes part."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

import click
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import softmax

from benchmarks.markdown import print_table
from benchmarks.tasks import FITTED, HELD_OUT, PUBLIC, Task, encoder_named, shrunk, suite, twins, written
from cnsim import Similarity
from cnsim.encoder import Encoder
from qa_bot.ranking.evaluation import FIGURES, Case, Figures, Outcome, figures
from qa_bot.ranking.evidence import Evidence, gather
from qa_bot.ranking.index import Index
from qa_bot.ranking.ranker import decide
from qa_bot.ranking.reply import Candidate, Reply
from qa_bot.ranking.scoring import WEIGHTS, by_weights
from qa_bot.ranking.tuning import Tuning

Gathered = dict[str, list[tuple[Case, Evidence]]]  # by task name

# How much each task counts, if not 1. `bank` has the noisiest labels, and `railway` is most like a real FAQ.
IMPORTANCE = {"bank": 0.5, "railway (written)": 2.0, "shop (written)": 0.5, "5 entries": 0.5, "twins": 0.25}
SHRINKAGE = 1e-4
# Each weight keeps its sign, which stops parts that overlap from cancelling out on these tasks and failing on others.
# The papers' parts have a floor: the other parts could stand in for them, at no gain.
BOUNDS: dict[str, tuple[float | None, float | None]] = defaultdict(
    lambda: (0, None),
    prior=(None, None),
    fullness=(None, None),
    conflict=(None, 0),
    question_matched=(0.5, None),
    tree_kernel=(0.2, None),
)


def fitting_tasks() -> list[Task]:
    whole = [*(suite(name, "fit") for name in PUBLIC), *map(written, FITTED)]
    return [*whole, *twins(), *(small for task in whole for small in shrunk(task, 5, copies=6))]


def gather_all(tasks: Iterable[Task], similarity: Similarity, encoder: Encoder | None = None) -> Gathered:
    gathered: Gathered = defaultdict(list)
    for task in tasks:
        index = Index(task.entries, similarity, Tuning(), encoder)
        gathered[task.name] += [(case, gather(index, case.query, frozenset())) for case in task.cases]
    return gathered


def fit(gathered: Gathered, without: Collection[str] = ()) -> dict[str, float]:
    """Return the weights under which the right entries, or "no entry fits", are likeliest."""
    examples = [
        (case, evidence, IMPORTANCE.get(name, 1) / len(some))
        for name, some in gathered.items()
        for case, evidence in some
        if evidence.matches and not any(match.exact for match in evidence.matches)
    ]
    cases, evidences, shares = zip(*examples, strict=True)
    names = [*evidences[0].matches[0].values, *evidences[0].doubts]
    values, absent, right = _options(cases, evidences, names)
    share = np.array(shares) / sum(shares)

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        chances = softmax(np.where(absent, -np.inf, values @ weights), axis=1)
        hit = (chances * right).sum(1, keepdims=True)
        slope = np.tensordot(share[:, None] * (chances - chances * right / hit), values)
        return SHRINKAGE * weights @ weights - share @ np.log(hit[:, 0]), slope + 2 * SHRINKAGE * weights

    bounds = [(0, 0) if name in without else BOUNDS[name] for name in names]
    weights = minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds).x
    return dict(zip(names, weights.round(2).tolist(), strict=True))


def _options(cases: Sequence[Case], evidences: Sequence[Evidence], names: list[str]) -> tuple[NDArray, ...]:
    """Return, for each case and option, its values, whether it is padding, and whether it is right."""
    shape = len(cases), 1 + max(len(evidence.matches) for evidence in evidences)
    values, absent, right = np.zeros((*shape, len(names))), np.ones(shape, bool), np.zeros(shape, bool)
    for at, (case, evidence) in enumerate(zip(cases, evidences, strict=True)):
        options = [evidence.doubts, *(match.values for match in evidence.matches)]
        hits = [match.entry.id in case.expected for match in evidence.matches]
        values[at, : len(options)] = [[option.get(name, 0) for name in names] for option in options]
        absent[at, : len(options)], right[at, : len(options)] = False, [not any(hits), *hits]
    return values, absent, right


def outcomes(examples: Iterable[tuple[Case, Evidence]], weights: dict[str, float]) -> list[Outcome]:
    """Return what the ranker would reply with these weights."""
    found = []
    for case, evidence in examples:
        first = by_weights(evidence, weights).ranked[:1]
        candidates = tuple(Candidate(it.match.entry, it.match.wording, it.confidence) for it in first)
        found.append(Outcome(case, Reply(decide(first, Tuning()), candidates)))
    return found


def left_out(gathered: Gathered, name: str) -> Figures:
    """Return a task's figures under weights that were fitted on the others."""
    return figures(outcomes(gathered[name], fit({other: some for other, some in gathered.items() if other != name})))


@click.command()
@click.option("--encoder", help="Fit the weights that are used with an encoder, on this model.")
def main(encoder: str | None) -> None:
    similarity, model = Similarity(), encoder_named(encoder)
    gathered = gather_all(fitting_tasks(), similarity, model)
    weights = fit(gathered)
    saved = json.loads(WEIGHTS.read_bytes()) | {"encoder" if encoder else "plain": weights}
    WEIGHTS.write_text(json.dumps(saved, indent=2) + "\n")
    print_table(["part", "weight"], weights.items(), digits=2)
    gathered_too = gathered | gather_all([written(HELD_OUT)], similarity, model)
    rows = [(name, *left_out(gathered | {name: some}, name).values()) for name, some in gathered_too.items()]
    print_table(["task, left out of the fit", *FIGURES], rows, digits=1)


if __name__ == "__main__":
    main()
