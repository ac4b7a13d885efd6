"""What each part of the score is worth: `python -m benchmarks.ablation`. A part is removed and the rest refitted."""

from collections.abc import Collection, Iterator
from statistics import fmean
from unittest.mock import patch

from benchmarks.markdown import print_table
from benchmarks.refit import Gathered, fit, fitting_tasks, gather_all, outcomes
from benchmarks.tasks import PUBLIC, suite
from cnsim import Similarity
from cnsim.sentences import comparison
from qa_bot.ranking.evaluation import figures
from qa_bot.ranking.spelling import Speller

WEIGHTED = {
    "nothing": [],
    "the Kuhn-Munkres matching": ["question_matched", "stored_matched"],
    "the tree kernel": ["tree_kernel"],
    "neighbour evidence": ["neighbours"],
    "BM25 over question and answer": ["entry_search"],
    "the entry's vector": ["entry_vector"],
    "coverage (two parts)": ["covered_share", "covered_amount"],
    "the points that a conflict costs": ["conflict"],
}


def row(fitting: Gathered, testing: Gathered, without: Collection[str] = ()) -> list[str]:
    weights = fit(fitting, without)
    of = {name: figures(outcomes(examples, weights)) for name, examples in testing.items()}
    public = [fmean(of[name][figure] for name in PUBLIC) for figure in ("top-1", "AP")]
    pairs = [public, *([of[name]["top-1"], of[name]["AP"]] for name in ("railway", "contrast"))]
    return [f"{top:.1f} / {ap:.1f}" for top, ap in pairs]


def rows() -> Iterator[list[str]]:
    similarity = Similarity()
    tasks = fitting_tasks(), list(map(suite, (*PUBLIC, "railway", "contrast")))

    def gathered() -> list[Gathered]:
        return [gather_all(some, similarity) for some in tasks]

    whole = gathered()
    for name, parts in WEIGHTED.items():
        yield [name, *row(*whole, parts)]
    with patch.object(comparison, "LAYERS", [layer for layer in comparison.LAYERS if layer[0] != "two-layer"]):
        yield ["two-layer word scores", *row(*gathered())]
    with patch.object(Speller, "mend", lambda self, tokens: (tokens, {})):
        yield ["reading by sound", *row(*gathered())]


if __name__ == "__main__":
    print_table(["without", "six public tasks", "railway", "contrast"], rows())
