"""The library's public class."""

import subprocess
import sys

import pytest

from cnsim import CnsimError
from tests.fixtures.service import default_similarity

SENTENCES = ["怎么申请退款", "如何把钱退回来", "我不是坏人", "How do I get a refund?", "？", ""]


@pytest.fixture
def similarity():
    return default_similarity()


def test_importing_loads_no_numpy_and_writes_nothing(tmp_path):
    code = "import sys, cnsim; assert not {'numpy', 'rjieba'} & sys.modules.keys()"

    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env={"HOME": str(tmp_path)}, check=True)

    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("profile", ["default", "paper"])
def test_a_batch_gives_the_scores_of_a_loop(similarity, profile):
    pairs = [(a, b) for a in SENTENCES for b in SENTENCES]

    scores = similarity.sentences(pairs, profile)

    assert scores == pytest.approx([similarity.sentence(a, b, profile) for a, b in pairs], abs=1e-6)
    assert similarity.against(SENTENCES[0], SENTENCES, profile) == pytest.approx(scores[: len(SENTENCES)], abs=1e-6)
    assert 0 <= scores.min() <= scores.max() <= 1 + 1e-9


def test_a_rewording_scores_above_an_opposite_and_a_stranger(similarity):
    same, reworded, opposite, stranger = similarity.against(
        "怎么开通自动续费", ["怎麼開通自動續費？", "如何开启自动续费", "怎么关闭自动续费", "明天会下雨吗"]
    )

    assert same == pytest.approx(1)
    assert reworded > 0.8 > 0.5 > opposite > stranger


def test_a_double_negation_scores_as_a_rewording(similarity):
    denied, opposite = similarity.against("我是好人", ["我不是坏人", "我是坏人"])

    assert denied > 0.6 > 0.3 > opposite


def test_an_explanations_points_add_up_to_the_score(similarity):
    why = similarity.explain("怎么开通自动续费", "怎么关闭自动续费")

    assert sum(part["points"] for part in why["parts"]) == pytest.approx(why["score"])
    assert why["conflicts"] == [{"kind": "opposite", "question": "开通", "stored": "关闭"}]


def test_a_wrong_profile_or_an_overlong_sentence_is_refused(similarity):
    with pytest.raises(CnsimError, match="default or paper"):
        similarity.sentence("你好", "您好", "fast")
    with pytest.raises(CnsimError, match="limit is 500"):
        similarity.sentence("长" * 501, "您好")
