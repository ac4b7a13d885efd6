"""The word measures against human ratings, and the antonyms against a public list.

python -m benchmarks.word_ratings [--fit]
"""

import re
from itertools import product
from pathlib import Path

import click
import numpy as np
from scipy.stats import spearmanr

from benchmarks.markdown import print_table
from benchmarks.tasks import DATA, ROOT
from cnsim.lexicon import Lexicon
from cnsim.lexicon.relations import Antonyms
from cnsim.words.scores import score_texts

SETS = "pku-500", "wordsim-240", "wordsim-297"
MEASURES = "hownet", "cilin", "topic", "vector", "two-layer", "wang-he", "paper", "default"
SYNONYM_RATING = 8  # of 10, in PKU-500
Pairs = list[tuple[str, str]]


def read_ratings(path: Path) -> tuple[Pairs, list[float]]:
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    return [(a, b) for a, b, _ in rows], [float(rating) for *_, rating in rows]


def read_antonyms() -> Pairs:
    lines = (DATA / "lexicons/dict_antonym.txt").read_text("utf-8").splitlines()
    pairs = (sorted(set(re.split("[-—―─]+", line.strip()))) for line in lines)
    return sorted({(pair[0], pair[1]) for pair in pairs if len(pair) == 2})


def fit(lexicon: Lexicon) -> None:
    """Try the default measure's weights on our own model-labelled pairs, none of which is in a rated set."""
    pairs, ratings = read_ratings(ROOT / "training_data/word-pairs.tsv")
    scores = score_texts(lexicon, pairs)
    grid = product([0.0, 0.5, 1.0, 1.5], [0.0, 0.5, 1.0, 1.5], [0.0, 0.1, 0.2, 0.3])
    tried = [(*weights, spearmanr(scores.blend(*weights), ratings).statistic) for weights in grid]
    print_table(["lines", "senses", "paper", "Spearman"], sorted(tried, key=lambda row: -row[-1])[:5])
    print(f"The topic model alone: {spearmanr(scores.by('topic'), ratings).statistic:.3f}")


def correlations(lexicon: Lexicon, with_hierarchy: Lexicon) -> None:
    rated = [read_ratings(DATA / f"word-similarity/{name}.tsv") for name in SETS]
    synonyms = [pair for pair, rating in zip(*rated[0], strict=True) if rating >= SYNONYM_RATING]
    antonyms = read_antonyms()

    def row(name: str, lexicon: Lexicon, method: str) -> list[object]:
        spearman = [spearmanr(score_texts(lexicon, pairs).by(method), ratings).statistic for pairs, ratings in rated]
        above = score_texts(lexicon, synonyms).by(method)[:, None] - score_texts(lexicon, antonyms).by(method)
        return [name, *spearman, f"{(np.sign(above).mean() + 1) / 2:.0%}"]

    rows = [row(f"`{method}`", lexicon, method) for method in MEASURES]
    rows += [
        row(f"`{m}`, with the hierarchy", with_hierarchy, m) for m in ("hownet", "two-layer", "wang-he", "default")
    ]
    print_table(["measure", *SETS, "synonyms above antonyms"], rows)


def coverage(lexicon: Lexicon) -> None:
    everything = read_antonyms()
    in_faqs = "\n".join(path.read_text("utf-8") for path in (DATA / "faq-suite").glob("*/faq.jsonl"))
    asked = [pair for pair in everything if all(len(word) == 2 and word in in_faqs for word in pair)]
    listed, known = Antonyms(implied=[]), lexicon.antonyms

    def row(name: str, pairs: Pairs) -> list[object]:
        tests = listed.opposed, known.opposed, lambda a, b: known.opposed(a, b) or known.converse(a, b)
        return [name, len(pairs), *(f"{np.mean([test(a, b) for a, b in pairs]):.1%}" for test in tests)]

    rows = [row("all", everything), row("both two-character words occur in the FAQ tasks", asked)]
    print_table(["pairs of the public list", "pairs", "our list", "+ implied", "+ converses"], rows)


@click.command()
@click.option("--fit", "fitting", is_flag=True, help="Print the best weights for the default measure instead.")
def main(fitting: bool) -> None:
    lexicon = Lexicon()
    if fitting:
        fit(lexicon)
    else:
        correlations(lexicon, Lexicon(DATA / "lexicons"))
        coverage(lexicon)


if __name__ == "__main__":
    main()
