"""A floor under the figures of docs/benchmarks.md."""

from functools import partial
from statistics import fmean

import pytest

from benchmarks.tasks import PUBLIC, suite
from qa_bot.ranking.evaluation import figures, run
from qa_bot.ranking.ranker import Ranker
from tests.fixtures.service import default_similarity

pytestmark = pytest.mark.usefixtures("shared")


def measure(name):
    task = suite(name)
    return figures(run(task.cases, partial(Ranker(task.entries, default_similarity()).ask, top=1, explain=False)))


def test_the_public_tasks():
    measured = list(map(measure, PUBLIC))

    assert fmean(it["top-1"] for it in measured) >= 77
    assert fmean(it["AP"] for it in measured) >= 66.5


def test_a_real_faq():
    measured = measure("railway")

    assert measured["top-1"] >= 66
    assert measured["AP"] >= 58
    assert measured["answered"] >= 28
    assert measured["precision"] >= 90


def test_questions_that_are_worded_like_another():
    measured = measure("contrast")

    assert measured["top-1"] >= 95
    assert measured["answered"] >= 55
    assert measured["false"] <= 20
