"""CiLin similarity of codes: Tian & Zhao (2010), "Words Similarity Algorithm Based on Tongyici Cilin"."""

import numpy as np
from numpy.typing import NDArray

from cnsim.lexicon.tables import Tables

OTHER_TREE = 0.1
RELATED = 0.5  # two words on a line marked #
# By the highest byte in which two paths differ: two lines with one code, then levels 5, 4, 3 and 2.
COEFFICIENTS = np.array([0.96, 0.96, 0.9, 0.8, 0.65])
COSINES = np.cos(np.radians(np.arange(257))).clip(0)
BYTE_STARTS = 256 ** np.arange(1, 5, dtype=np.int64)


def code_similarity(tables: Tables, a: NDArray[np.integer], b: NDArray[np.integer]) -> NDArray[np.float64]:
    """Return coefficient * cos(n degrees) * (n - k + 1) / n, place by place.

    Where the two codes part, n is the number of branches and k the distance between theirs.
    """
    scores = np.full(len(a), OTHER_TREE)
    paths_a, paths_b = tables.paths.take(a), tables.paths.take(b)
    near = (paths_a ^ paths_b < 256**5).nonzero()[0]
    a, paths_a, paths_b = a.take(near), paths_a.take(near), paths_b.take(near)

    byte = BYTE_STARTS.searchsorted(paths_a ^ paths_b, side="right")
    n = tables.branches[a, byte]
    k = np.abs((paths_a >> 8 * byte) - (paths_b >> 8 * byte))
    parted = COEFFICIENTS.take(byte) * COSINES.take(n) * np.maximum(n - k + 1, 0) / n
    scores[near] = np.where(k > 0, parted, np.where(tables.synonymous.take(a), 1, RELATED))
    return scores
