from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cnsim.errors import CnsimError
from cnsim.sentences.kernel import Productions, tree_kernel, tree_similarity
from cnsim.sentences.trees import Tree


def node(label, *children):
    return Tree(label, children)


ME, STUDENT = node("NP", node("PN", "我")), node("NP", node("NN", "学生"))
OF_TEACHER = node("DNP", node("NP", node("NN", "老师")), node("DEG", "的"))
A = node("IP", ME, node("VP", node("VC", "是"), STUDENT))
B = node("IP", ME, node("VP", node("VC", "是"), node("NP", OF_TEACHER, STUDENT)))

trees = st.recursive(
    st.builds(node, st.sampled_from("nv"), st.sampled_from("nxy")),
    lambda parts: st.builds(Tree, st.sampled_from("Pn"), st.lists(parts, min_size=1, max_size=3).map(tuple)),
    max_leaves=6,
)


def fragments_at(tree):
    """Every fragment whose top is this node, with the number of its productions."""
    if isinstance(tree.children[0], str):
        return [((tree.label, "word", tree.children[0]), 1)]
    choices = [[((child.label,), 0), *fragments_at(child)] for child in tree.children]
    return [((tree.label, *(f for f, _ in parts)), 1 + sum(n for _, n in parts)) for parts in product(*choices)]


def fragments(tree):
    below = [fragments(child) for child in tree.children if not isinstance(child, str)]
    return sum(below, Counter(fragments_at(tree)))


@pytest.mark.parametrize(
    ("decay", "across", "within_a", "within_b", "normalised"),
    [(1, 19, 34, 219, 0.220187), (0.5, 5.78125, 6.3359375, 14.212646484375, 0.609227)],
)
def test_wang_and_hes_example_gives_the_worked_values(decay, across, within_a, within_b, normalised):
    a, b = Productions(A, decay), Productions(B, decay)

    assert [tree_kernel(a, b), tree_kernel(a, a), tree_kernel(b, b)] == pytest.approx([across, within_a, within_b])
    assert tree_similarity(a, b) == pytest.approx(normalised, abs=1e-6)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(trees, trees, st.sampled_from([1, 0.5, 0.1]))
def test_the_kernel_equals_a_count_of_every_fragment(a, b, decay):
    both = node("P", a, b)  # so that much is shared
    for x, y in ((a, b), (both, a), (both, both)):
        in_y = fragments(y)
        expected = sum(count * in_y[fragment] * decay ** fragment[1] for fragment, count in fragments(x).items())

        assert tree_kernel(Productions(x, decay), Productions(y, decay)) == pytest.approx(expected)


def test_trees_with_nothing_in_common_score_zero():
    assert tree_similarity(Productions(A), Productions(Tree("IP", ()))) == 0


def test_a_count_too_large_for_a_float_still_gives_a_similarity():
    clauses = [node("IP", node("NP", node("n", str(at % 50)))) for at in range(1000)]
    a, b = Productions(node("IP", *clauses), 1), Productions(node("IP", *clauses[1:], clauses[1]), 1)
    near = Productions(node("IP", *clauses[:-1], clauses[0]), 1)

    assert tree_similarity(a, a) == pytest.approx(1)
    assert tree_similarity(a, near) == pytest.approx(3 / 4)  # one clause keeps 3 of its 4 fragments
    assert tree_similarity(a, b) == pytest.approx(0)


@pytest.mark.parametrize("decay", [0, 1.5])
def test_a_decay_out_of_range_is_refused(decay):
    with pytest.raises(CnsimError, match="decay"):
        Productions(A, decay)
