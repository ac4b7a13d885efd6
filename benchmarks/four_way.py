"""Wang & He's comparison of four sentence measures, on the FAQ tasks, since their own data is not published.

python -m benchmarks.four_way
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.markdown import print_table
from benchmarks.tasks import DATA, Task, suite
from cnsim.lexicon import Lexicon, Words
from cnsim.sentences.grammar import GrammarParser
from cnsim.sentences.paper import Outline, PaperScore, compare
from cnsim.text import Segmenter, normalise
from cnsim.words.scores import WordScores, score_words
from cnsim.words.senses import in_context

TASKS = "telecom", "assistant", "bank", "medical", "general", "railway"
QUESTIONS = 250
CANDIDATES = 200  # wordings per question: all of a small FAQ, else the nearest by the cosine


def outlines(texts: list[str]) -> list[Outline]:
    cut = list(map(Segmenter().cut, map(normalise, texts)))
    return list(map(Outline, cut, GrammarParser().parse(cut)))


def joined(sentences: list[Words]) -> Words:
    words = [word for sentence in sentences for word in sentence.words]
    records = np.frombuffer(b"".join(each.records.tobytes() for each in sentences), sentences[0].records.dtype)
    return Words(words, records, np.concatenate([each.vectors for each in sentences]))


def compare_all(a: Outline, others: list[Outline], scores: WordScores, method: str) -> list[PaperScore]:
    """`scores` has the columns of one sentence after another."""
    table, bounds = scores.by(method), pairwise(np.cumsum([0, *(len(b.words) for b in others)]).tolist())
    return [compare(a, b, table[:, i:j], scores.antonym[:, i:j]) for b, (i, j) in zip(others, bounds, strict=True)]


def ranks(lexicon: Lexicon, task: Task) -> Iterator[tuple[str, float]]:
    """Yield each measure with the rank that it gives to a question's right entry."""
    ids = np.array([entry.id for entry in task.entries for _ in entry.wordings])
    stored = outlines([wording for entry in task.entries for wording in entry.wordings])
    narrowed = [in_context(lexicon, lexicon.look_up(b.words)) for b in stored]
    answerable = [case for case in task.cases if case.expected]
    cases = random.Random(0).sample(answerable, min(QUESTIONS, len(answerable)))
    vectoriser = TfidfVectorizer(analyzer=lambda outline: outline.words)
    matrix = vectoriser.fit_transform(stored)

    for case, a in zip(cases, outlines([case.query for case in cases]), strict=True):
        cosines = (matrix @ vectoriser.transform([a]).T).toarray().ravel()
        near = np.sort(np.argsort(-cosines, kind="stable")[:CANDIDATES])
        others, words = [stored[at] for at in near], lexicon.look_up(a.words)
        scores = score_words(lexicon, words, lexicon.look_up([word for b in others for word in b.words]))
        chosen = score_words(lexicon, in_context(lexicon, words), joined([narrowed[at] for at in near]))
        wang_he = compare_all(a, others, scores, "wang-he")
        measures = {
            "TF-IDF cosine": cosines[near],
            "HowNet only": [each.semantic for each in compare_all(a, others, scores, "hownet")],
            "word overlap": [len({*a.words} & {*b.words}) / (len({*a.words, *b.words}) or 1) for b in others],
            "Wang & He": [each.score for each in wang_he],
            "its simSemantic alone": [each.semantic for each in wang_he],
            "`paper` profile": [each.score for each in compare_all(a, others, scores, "paper")],
            "`paper`, senses from the sentence": [each.score for each in compare_all(a, others, chosen, "paper")],
        }
        for name, values in measures.items():
            yield name, rank_of(case.expected, ids[near][np.argsort(np.negative(values), kind="stable")])


def rank_of(expected: frozenset[str], ranked: NDArray[np.str_]) -> float:
    return next((rank for rank, entry in enumerate(dict.fromkeys(ranked.tolist()), 1) if entry in expected), np.inf)


def four_way(lexicon: Lexicon) -> None:
    """Print top-1 accuracy by task, its mean, and the mean reciprocal rank."""
    found = defaultdict(lambda: defaultdict(list))
    for task in TASKS:
        for name, rank in ranks(lexicon, suite(task)):
            found[name][task].append(rank)
    rows = []
    for name, by_task in found.items():
        top = [100 * np.mean(np.equal(some, 1)) for some in by_task.values()]
        rows.append([name, *top, np.mean(top), 100 * np.mean([np.mean(np.divide(1, r)) for r in by_task.values()])])
    print_table(["measure", *TASKS, "mean", "MRR"], rows, digits=1)


if __name__ == "__main__":
    four_way(Lexicon(DATA / "lexicons"))
