"""Pairing the words of two sentences."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment


def match(scores: NDArray[np.floating[Any]]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the rows and columns of the one-to-one pairing with the highest total, rows in order.

    This is the assignment that Kuhn-Munkres finds. Every word of the shorter side is paired. Virtual words
    need no rows of their own: all their edges weigh the same, so they take whatever is left.
    """
    rows, columns = linear_sum_assignment(scores, maximize=True)
    return rows, columns
