"""Comparing a space's texts with each other: all pairs of a few, or the nearest neighbours among many."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from qa_bot.ranking.space import SPARSE_SHARE, Space
from qa_bot.ranking.terms import Floats, Places

PROBES = 12  # a text looks for others through its heaviest pieces
POSTINGS = 64  # and each piece leads to the texts in which it weighs most
BLOCK = 1024  # texts at a time, which bounds memory


class Neighbours(NamedTuple):
    """A row for each text, nearest first. Where a text has too few neighbours, the likeness is 0."""

    rows: Places
    likeness: Floats


def all_pairs(sparse: csr_array, dense: Floats) -> Floats:
    """Return how alike every text is to every other, given a space's two sides. For a few thousand texts."""
    return _mixed((sparse @ sparse.T).toarray(), dense @ dense.T)


def find_neighbours(space: Space, how_many: int) -> Neighbours:
    """Return up to `how_many` other texts for each, in linear time. The search is approximate, the likeness exact."""
    size = space.sparse.shape[0]
    probes, postings = _heaviest(space.sparse, PROBES), _heaviest(space.sparse.T.tocsr(), POSTINGS)
    found = Neighbours(np.zeros((size, how_many), np.intp), np.zeros((size, how_many), np.float32))
    for start in range(0, size, BLOCK):
        rows, others = _shortlist(probes[start : start + BLOCK] @ postings, 2 * how_many + 1)
        a, b = rows + start, others
        a, b = a[a != b], b[a != b]
        sparse = space.sparse[a].multiply(space.sparse[b]).sum(1)
        likeness = _mixed(sparse, np.einsum("ij,ij->i", space.dense[a], space.dense[b]))
        order = np.lexsort((-likeness, a))
        a, b, likeness = a[order], b[order], likeness[order]
        rank = np.arange(len(a)) - np.searchsorted(a, a)
        near = rank < how_many
        found.rows[a[near], rank[near]], found.likeness[a[near], rank[near]] = b[near], likeness[near]
    return found


def _mixed(sparse: Floats, dense: Floats) -> Floats:
    return SPARSE_SHARE * sparse + (1 - SPARSE_SHARE) * dense


def _heaviest(matrix: csr_array, how_many: int) -> csr_array:
    """Return the matrix with only the largest values of each row."""
    rows, rank = _cells(matrix)
    kept = np.lexsort((-matrix.data, rows))[rank < how_many]
    return csr_array((matrix.data[kept], (rows[kept], matrix.indices[kept])), shape=matrix.shape)


def _shortlist(scores: csr_array, how_many: int) -> tuple[Places, Places]:
    """Return the rows and columns of each row's highest scores. The rows are short, so padding beats sorting."""
    rows, rank = _cells(scores)
    padded = np.zeros((scores.shape[0], max(rank.max(initial=0), how_many) + 1), np.float32)
    padded[rows, rank] = scores.data
    best = np.argpartition(-padded, how_many, axis=1)[:, :how_many]
    rows, slots = np.nonzero(np.take_along_axis(padded, best, axis=1))
    return rows, scores.indices[scores.indptr[rows] + best[rows, slots]]


def _cells(matrix: csr_array) -> tuple[Places, Places]:
    """Return each stored value's row, and its place in that row."""
    rows = np.arange(matrix.shape[0]).repeat(np.diff(matrix.indptr))
    return rows, np.arange(matrix.nnz) - matrix.indptr[rows]
