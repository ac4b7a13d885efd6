import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cnsim.sentences.parsers import load_parser
from cnsim.text import Segmenter, Token, normalise


def parse(text):
    return load_parser("builtin").parse([Segmenter().cut(normalise(text))])[0].as_list()


def brackets(tree):
    label, *children = tree
    return children[0] if isinstance(children[0], str) else f"({label} {' '.join(map(brackets, children))})"


def leaves(tree):
    return [tree] if isinstance(tree, str) else [leaf for child in tree[1:] for leaf in leaves(child)]


def depth(tree):
    return 0 if isinstance(tree, str) else 1 + max(map(depth, tree[1:]))


def test_a_tree_lists_tags_over_words():
    assert parse("我是学生") == ["IP", ["NP", ["r", "我"]], ["VP", ["v", "是"], ["NP", ["n", "学生"]]]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我是老师的学生", "(IP (NP 我) (VP 是 (NP (DNP (NP 老师) 的) (NP 学生))))"),
        ("怎么把钱转给朋友", "(IP (VP 怎么 (PP 把 (NP 钱)) (VP 转给 (NP 朋友))))"),
        ("买的三件衣服不能退吗", "(IP (NP (CP (VP 买) 的) (NP (QP 3 件) (NP 衣服))) (VP 不能 (VP 退)) 吗)"),
        ("下雨，我退票。", "(IP (IP (VP 下雨)) (IP (NP 我) (VP 退票)))"),
        ("I can't find my card", "(IP (NP i) (VP can't (VP find (NP my (NP card)))))"),
    ],
)
def test_phrases_nest_as_in_the_chinese_treebank(text, expected):
    assert brackets(parse(text)) == expected


def test_punctuation_alone_gives_a_bare_root():
    assert parse("？？") == parse("") == ["IP"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["n", "v", "a", "d", "p", "m", "q", "r", "uj", "ul", "c", "f", "w", "eng", "?"])))
def test_any_tags_give_a_tree_of_the_words_in_order(tags):
    tokens = [Token(str(at), tag) for at, tag in enumerate(tags)]

    tree = load_parser("builtin").parse([tokens])[0]

    assert leaves(tree.as_list()) == [word for word, tag in tokens if tag != "w"]


@pytest.mark.parametrize("unit", ["我的", "不", "想买", "在家"])
def test_a_tree_is_no_deeper_for_a_longer_text(unit):
    assert depth(parse(unit * 2000 + "书")) == depth(parse(unit * 20 + "书"))
