"""Whether a threshold chosen on a few questions keeps its precision on others: python -m benchmarks.thresholds"""

import random
from collections.abc import Iterator
from functools import partial
from statistics import fmean

from benchmarks.markdown import print_table
from benchmarks.tasks import PUBLIC, suite
from cnsim import Similarity
from qa_bot.learning.thresholds import Curve
from qa_bot.ranking.evaluation import run
from qa_bot.ranking.ranker import Ranker
from qa_bot.ranking.tuning import Tuning

TARGET, EXAMPLES, DRAWS = 0.9, 200, 50


def rows() -> Iterator[list[object]]:
    similarity = Similarity()
    for name in PUBLIC:
        ranker = Ranker(suite(name).entries, similarity, Tuning(answer_threshold=0, suggest_threshold=0))
        ask = partial(ranker.ask, top=1, explain=False)
        known, unseen = run(suite(name, "fit").cases, ask), Curve(run(suite(name).cases, ask))
        curves = (Curve(random.Random(seed).sample(known, EXAMPLES)) for seed in range(DRAWS))
        chosen = [point for curve in curves if curve.is_reliable and (point := curve.reaching(TARGET))]
        pairs = [(point, unseen.at(point.threshold)) for point in chosen]
        shares = [(it.precision, real.precision, real.precision >= it.least_precision) for it, real in pairs]
        yield [name, len(chosen), *([100 * fmean(column) for column in zip(*shares, strict=True)] or [None] * 3)]


if __name__ == "__main__":
    print_table(["task", "draws with a threshold", "precision shown", "precision on `test`", "bound held"], rows(), 1)
