"""Texts as rows of counted terms: the sparse side of an index."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

Floats = NDArray[np.float32]
Places = NDArray[np.intp]

ALL_COSINES, POOL = 1500, 300
POSTINGS = 150_000  # cells that one question may read


def count_terms(texts: Iterable[Iterable[str]]) -> tuple[dict[str, int], csr_array]:
    """Return each term's column, and a matrix with a row of counts for each text."""
    columns: defaultdict[str, int] = defaultdict(count().__next__)
    cells, starts = array("i"), array("i", [0])
    for terms in texts:
        cells.extend(map(columns.__getitem__, terms))
        starts.append(len(cells))
    ones = np.ones(len(cells), np.float32)
    counts = csr_array((ones, np.asarray(cells), np.asarray(starts)), shape=(len(starts) - 1, len(columns)))
    counts.sum_duplicates()
    return dict(columns), counts.copy()  # without the room that the duplicates took


def pooled(counts: csr_array, owners: Places, size: int) -> csr_array:
    """Return `size` rows, each the sum of the rows that it owns. Each owner's rows stand together, in order."""
    if size == len(owners):
        return counts
    places = np.array([owners, np.arange(len(owners))], np.int32)  # wider ones would widen the product's too
    return csr_array((np.ones(len(owners), np.float32), places), shape=(size, len(owners))) @ counts


def rarities(counts: csr_array) -> Floats:
    """Return each term's inverse document frequency, up to 1. One more value, at -1, is for an unknown term."""
    rows = counts.shape[0]
    holders = np.append(counts.count_nonzero(axis=0), 0)
    rarity: Floats = (np.log((rows + 2) / (holders + 1)) / np.log(rows + 2)).astype(np.float32)
    return rarity


def slices(matrix: csr_array | csc_array, lines: Places) -> tuple[Places, Floats, Places]:
    """Return the indices and values in some rows of a CSR matrix or columns of a CSC one, and each line's length.

    SciPy's own indexing takes several times as long for the few lines that a question needs.
    """
    stops = matrix.indptr.take(lines + 1)
    lengths = stops - matrix.indptr.take(lines)
    at = (stops - lengths.cumsum()).repeat(lengths)
    at += np.arange(len(at))
    return matrix.indices.take(at), matrix.data.take(at), lengths


def dot(postings: csc_array, terms: Places, weights: Floats) -> NDArray[np.float64]:
    """Return every row's product with a sparse vector. In a huge index, the commonest terms are left out."""
    if len(postings.data) > POSTINGS:
        lengths = postings.indptr[terms + 1] - postings.indptr[terms]
        rarest = lengths.argsort(kind="stable")
        kept = rarest[: max(1, int(lengths[rarest].cumsum().searchsorted(POSTINGS)))]
        terms, weights = terms[kept], weights[kept]
    rows, values, lengths = slices(postings, terms)
    return np.bincount(rows, values * weights.repeat(lengths), postings.shape[0]).astype(np.float64, copy=False)


def best(scores: NDArray[np.floating], how_many: int) -> Places:
    """Return the places of the highest scores, best first. Of equal ones, the earlier comes first."""
    places = _highest(scores, how_many)
    return places[(-scores[places]).argsort(kind="stable")]


def pooled_cosines(vectors: Floats, vector: Floats, scores: NDArray[np.floating]) -> Floats:
    """Return each row's cosine with a vector. Of many rows, only those that score best otherwise get one."""
    if len(scores) <= ALL_COSINES:
        return vectors @ vector
    cosines, pool = np.zeros(len(scores), np.float32), _highest(scores, POOL)
    cosines[pool] = vectors.take(pool, axis=0) @ vector
    return cosines


def _highest(scores: NDArray[np.floating], how_many: int) -> Places:
    """Return the places of the highest scores."""
    if len(scores) <= how_many:
        return np.arange(len(scores))
    # Unlike `argpartition`, this settles ties by place, so that a longer list starts with the shorter one.
    least = np.partition(scores, -how_many).item(-how_many)
    above = (scores > least).nonzero()[0]
    return np.concatenate([above, (scores == least).nonzero()[0][: how_many - len(above)]])
