import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.conflicts import KINDS, count_alarms, read_pairs
from cnsim import Similarity
from cnsim.sentences.conflicts import find_conflicts, read_claims
from cnsim.text import Segmenter


@pytest.fixture(scope="module")
def similarity():
    return Similarity()


def conflicts(similarity, a, b):
    return [tuple(conflict.values()) for conflict in similarity.explain(a, b)["conflicts"]]


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("怎么关闭免密支付", "如何开通免密支付", ("opposite", "关闭", "开通")),
        ("这个药饭前吃吗", "这个药饭后吃吗", ("opposite", "饭前", "饭后")),
        ("怎么取消置顶", "如何置顶", ("opposite", "取消置顶", "置顶")),
        ("开通后怎么关闭", "如何开通", ("opposite", "关闭", "开通")),
        ("我不想开通自动续费", "我想开通自动续费", ("negation", "不想开通", "开通")),
        ("有发票可以退货吗", "没有发票可以退货吗", ("negation", "发票", "没有发票")),
        ("I have not received my refund", "I received my refund", ("negation", "not received", "received")),
        ("5.0版怎么升级", "3.8版怎么升级", ("number", "5版", "3.8版")),
        ("逾期三个月会怎样", "逾期3天会怎样", ("number", "3个月", "3天")),
        ("二等座多少钱", "一等座多少钱", ("number", "二等座", "一等座")),
        ("孩子8岁要买票吗", "6岁以下孩子要买票吗", ("number", "8岁", "6岁")),
        ("can I return it after sixty days", "can I return it after 30 days", ("number", "60 days", "30 days")),
        ("从上海到北京的票价", "从北京到上海的票价", ("role", "上海 → 北京", "北京 → 上海")),
        ("我被对方拉黑了", "我把对方拉黑了", ("role", "对方 → 我", "我 → 对方")),
        ("怎么从余额转钱", "怎么往余额转钱", ("role", "余额 →", "→ 余额")),
        ("被投诉了怎么办", "怎么投诉", ("role", "被投诉", "投诉")),
        ("可以用支付宝付款吗", "可以用微信付款吗", ("name", "支付宝", "微信")),
        ("去缅甸需要签证吗", "去老挝需要签证吗", ("name", "缅甸", "老挝")),
        ("购物卡怎么充值", "加油卡怎么充值", ("name", "购物卡", "加油卡")),
    ],
)
def test_a_conflict_is_named_once_with_its_words(similarity, a, b, expected):
    assert conflicts(similarity, a, b) == [expected]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("可以退吗", "不能退吗"),
        ("能不能退货", "可以退货吗"),
        ("我是好人", "我不是坏人"),
        ("取消绑定银行卡", "如何解绑银行卡"),
        ("登录不了", "无法登录"),
        ("登录不了", "登录失败"),
        ("没收到退款", "退款未到账"),
        ("卡被冻结了怎么办", "卡怎么解冻"),
        ("三年期利率", "3年期利率"),
        ("保修一年吗", "保修12个月吗"),
        ("孩子5岁要买票吗", "6岁以下孩子要买票吗"),
        ("张三是我的老师", "我是张三的学生"),
        ("公司辞退了我", "我被公司辞退了"),
        ("公司辞退了我", "公司把我辞退了"),
        ("微信和支付宝有什么区别", "支付宝和微信有什么区别"),
        ("借记卡怎么挂失", "储蓄卡如何挂失"),
        ("我3号下的单，等了5天也没发货，不想等了，想问下能不能七天无理由退货", "支持7天无理由退货吗"),
    ],
)
def test_a_rewording_is_no_conflict_either_way_round(similarity, a, b):
    assert conflicts(similarity, a, b) == conflicts(similarity, b, a) == []


def test_names_that_are_scored_as_synonyms_are_one_thing(lexicon):
    a, b = (read_claims(Segmenter().cut(text)) for text in ("花呗还款", "白条还款"))

    assert find_conflicts(a, b, [(0, 0, 0.6), (1, 1, 1)], lexicon.antonyms) == [("name", "花呗", "白条")]
    assert find_conflicts(a, b, [(0, 0, 0.95), (1, 1, 1)], lexicon.antonyms) == []


@pytest.mark.parametrize("name", ["conflict_pairs", "conflict_pairs_reworded"])
@pytest.mark.parametrize("kind", KINDS)
def test_most_conflicts_of_the_development_pairs_are_found_and_few_made_up(similarity, name, kind):
    pairs = read_pairs(name)[kind]

    share = count_alarms(similarity, pairs) / len(pairs)

    assert share < 0.05 if kind == "same" else share > 0.8


PIECES = """不 没 没有 别 不了 取消 开通 关闭 我 他 被 把 从 到 用 是 的 了 吗 怎么 和
    半 年 米 二 0 1.2.3 5 以下 周 北京 上海 微信 老师 学生 打 高 ， not don't to by from one on off"""
jumbles = st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=9).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(jumbles, jumbles)
def test_any_jumble_can_be_compared_and_agrees_with_itself(similarity, a, b):
    assert {kind for kind, _, _ in conflicts(similarity, a, b)} <= set(KINDS)
    assert conflicts(similarity, a, a) == []


def test_every_process_finds_the_same_conflicts():
    """Python orders a set of words differently in each process, and 流感 and 感冒 name one illness."""
    pair = "流感疫苗能防孩子的感冒吗", "孩子的肺炎疫苗能打吗"
    script = f"import cnsim; print(cnsim.Similarity().explain(*{pair})['conflicts'])"

    found = {
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "1234"
    }

    assert len(found) == 1
