from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from cnsim.sentences.matching import match


@settings(derandomize=True, deadline=None, max_examples=200)
@given(arrays(float, array_shapes(min_dims=2, max_dims=2, min_side=0, max_side=5), elements=st.floats(0, 1)))
def test_no_permutation_of_real_and_virtual_words_beats_the_matching(scores):
    size, virtual = max(scores.shape), 0.01
    padded = np.full((size, size), virtual)
    padded[: scores.shape[0], : scores.shape[1]] = scores
    best = max(sum(padded[row, column] for row, column in enumerate(order)) for order in permutations(range(size)))

    rows, columns = match(scores)

    assert len(set(rows)) == len(set(columns)) == min(scores.shape)
    assert scores[rows, columns].sum() + virtual * (size - len(rows)) == pytest.approx(best)


def test_the_best_single_pair_gives_way_to_a_better_total():
    assert match(np.array([[0.9, 0.8], [0.7, 0.1]]))[1].tolist() == [1, 0]
