"""Wang & He's sentence score, on word scores that the tests give."""

import numpy as np
import pytest

from cnsim.sentences.paper import Outline, compare
from cnsim.sentences.parsers import load_parser
from cnsim.text import Segmenter


def score(a, b, alike=None, opposed=(), **settings):
    tokens = [Segmenter().cut(text) for text in (a, b)]
    x, y = (Outline(*sentence, **settings) for sentence in zip(tokens, load_parser().parse(tokens), strict=True))
    shape = len(x.words), len(y.words)
    scores = np.array([(alike or {}).get(f"{p} {q}", p == q) for p in x.words for q in y.words], float)
    antonyms = np.array([f"{p} {q}" in opposed for p in x.words for q in y.words], bool)
    return compare(x, y, scores.reshape(shape), antonyms.reshape(shape))


def test_the_papers_example_is_more_alike_in_words_than_in_trees():
    result = score("张三是我的老师", "我是张三的学生", {"老师 学生": 0.8981}, heavy_tags=("",))

    assert result.semantic == pytest.approx(0.9796, abs=1e-4)
    assert result.score == pytest.approx((result.semantic + result.syntax) / 2)
    assert 0 < result.syntax < result.semantic


def test_a_spare_word_pairs_with_a_virtual_one_at_its_own_weight():
    assert score("退款", "退款吗").semantic == pytest.approx((1 + 0.3 * 0.01) / 1.3)
    assert score("退款", "申请退款").semantic == pytest.approx((1 + 0.01) / 2)


def test_an_antonym_and_a_negator_add_a_third_term():
    result = score("我是好人", "我不是坏人", opposed=["好人 坏人"])

    assert result.double_negation
    assert result.score == pytest.approx((result.semantic + result.syntax + 1) / 3)


@pytest.mark.parametrize(
    ("a", "b", "opposed", "expected"),
    [
        ("我是好人", "我是坏人", ["好人 坏人"], False),
        ("我不是好人", "我不是坏人", ["好人 坏人"], False),
        ("好人成功", "坏人失败", ["好人 坏人", "成功 失败"], True),
        ("开通", "关闭和停用", ["开通 关闭", "开通 停用"], False),
        ("开通和关闭", "开通和关闭", ["开通 关闭", "关闭 开通"], False),
    ],
)
def test_a_double_negation_takes_two_pairs_with_each_word_once(a, b, opposed, expected):
    assert score(a, b, opposed=opposed).double_negation == expected


def test_the_score_is_symmetric_where_pairings_tie():
    alike = {f"{p} {q}": 0.5 for p in ("我", "退款", "你", "发票") for q in ("我", "退款", "你", "发票")}

    assert score("我退款", "发票", alike).score == pytest.approx(score("发票", "我退款", alike).score)


def test_equal_sentences_score_one_and_an_empty_one_zero():
    assert score("怎么退款", "怎么退款?").score == pytest.approx(1)
    assert score("怎么退款", "").score == 0
