"""Pairs per second of each word and sentence measure, on one thread.

OPENBLAS_NUM_THREADS=1 python -m benchmarks.cnsim_speed
"""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

from benchmarks.markdown import print_table
from benchmarks.tasks import suite
from cnsim import Similarity
from cnsim.sentences.sentence import words_of
from cnsim.text import Segmenter, normalise
from cnsim.words.methods import METHODS

WORD_PAIRS, SENTENCE_PAIRS, LOOPED = 100_000, 10_000, 500
Pairs = list[tuple[str, str]]


def rate(work: Callable[[], object], pairs: int) -> int:
    start = time.perf_counter()
    work()
    return int(float(f"{pairs / (time.perf_counter() - start):.2g}"))


def command(pairs: Pairs, *arguments: str) -> None:
    lines = "".join(f"{a}\t{b}\n" for a, b in pairs).encode()
    program = [sys.executable, "-c", "from cnsim.cli import main; main()", *arguments]
    subprocess.run(program, input=lines, stdout=subprocess.DEVNULL, check=True)


def row(name: str, one: Callable[..., object], many: Callable[..., object], pairs: Pairs, *arguments: str) -> list:
    """The batch goes first, so that it bears the cost of reading each word for the first time."""
    batch = rate(lambda: many(pairs), len(pairs))
    loop = rate(lambda: [one(a, b) for a, b in pairs[:LOOPED]], LOOPED)
    return [name, loop, batch, rate(lambda: command(pairs, *arguments), len(pairs))]


def main() -> None:
    tasks = [suite(name, split) for name in ("general", "telecom", "bank", "medical") for split in ("fit", "test")]
    texts = [case.query for task in tasks for case in task.cases]
    texts += [wording for task in tasks for entry in task.entries for wording in entry.wordings]
    texts = sorted({" ".join(text.split()) for text in texts})
    running = [word for text in texts for word in words_of(Segmenter().cut(normalise(text)))]
    draw = random.Random(0).choices
    words = list(zip(draw(running, k=WORD_PAIRS), draw(running, k=WORD_PAIRS), strict=True))
    sentences = list(zip(draw(texts, k=SENTENCE_PAIRS), draw(texts, k=SENTENCE_PAIRS), strict=True))
    print(f"Sentences have {len(running) / len(texts):.1f} words on average.\n")

    rows = []
    for method in METHODS:
        fresh = Similarity()
        one, many = partial(fresh.word, method=method), partial(fresh.words, method=method)
        rows.append(row(f"word, `{method}`", one, many, words, "word", "--method", method))
    for profile in "default", "paper":
        for kind, pairs in ("pairs", sentences), ("one against many", [(sentences[0][0], b) for _, b in sentences]):
            fresh = Similarity()
            one, many = partial(fresh.sentence, profile=profile), partial(fresh.sentences, profile=profile)
            rows.append(row(f"sentence, `{profile}`, {kind}", one, many, pairs, "sentence", "--profile", profile))
    print_table(["pairs per second", "in a loop", "in one call", "standard input, with start-up"], rows)


if __name__ == "__main__":
    main()
