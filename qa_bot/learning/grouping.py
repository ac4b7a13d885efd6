"""Grouping questions by meaning."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from cnsim.words.vectors import Vectors, unit
from qa_bot.learning.neighbours import all_pairs
from qa_bot.ranking.space import Space
from qa_bot.ranking.terms import Floats

BACKGROUND = 200  # imagined other texts, without which the subject of a few texts would pass for what all texts share
NEIGHBOURS = 10
NEIGHBOURLY = 0.25  # the least likeness of a neighbour
SHORT_LIST = 4.5  # the length below which a list of neighbours counts for less, among very few texts
JOINED = 0.3  # the least mean closeness of two groups that become one
DIRECT_DISCOUNT = 0.15  # by which two texts' own likeness counts less than their having the same neighbours


class Grouping:
    """Average-linkage clusters of texts, given as words, each asked some number of times. A group is a list of rows."""

    def __init__(self, texts: Sequence[Sequence[str]], times: Sequence[int], vectors: Vectors) -> None:
        space = Space(texts, vectors, owners=np.arange(len(texts)) + BACKGROUND)
        # Every question's vector leans the same way, towards "how do I". What is left is its subject.
        subjects = unit(space.dense - space.dense.sum(0) / (len(texts) + BACKGROUND))
        likeness = all_pairs(space.sparse, subjects)
        self._closeness = np.maximum(_shared_neighbours(likeness), likeness - DIRECT_DISCOUNT)
        self._times = np.array(times, np.float32)

    def groups(self) -> list[list[int]]:
        """Return the groups. Each text is in one."""
        if len(self._times) < 2:
            return [[row] for row in range(len(self._times))]
        distances = np.clip(1 - squareform(self._closeness, checks=False), 0, None)
        groups: dict[int, list[int]] = {}
        for row, label in enumerate(fcluster(linkage(distances, "average"), 1 - JOINED, "distance").tolist()):
            groups.setdefault(label, []).append(row)
        return list(groups.values())

    def typical_first(self, group: Sequence[int], how_many: int) -> list[int]:
        """Return a group's rows, led by the few that stand best for all that was asked in it.

        Each is the one that comes closest to most of what those before it are far from, so they are not all alike.
        """
        closeness, times = self._closeness[np.ix_(group, group)], self._times[list(group)]
        covered = np.zeros(len(group), np.float32)
        leaders: list[int] = []
        for _ in range(min(how_many, len(group))):
            coverage = np.maximum(closeness, covered) @ times
            coverage[leaders] = -1
            leaders.append(int(coverage.argmax()))
            covered = np.maximum(covered, closeness[leaders[-1]])
        return [group[at] for at in dict.fromkeys([*leaders, *range(len(group))])]


def _shared_neighbours(likeness: Floats) -> Floats:
    """Return the cosine of every two texts' lists of neighbours, which joins wordings that share no word."""
    last = max(len(likeness) - NEIGHBOURS, 0)
    least = np.maximum(np.partition(likeness, last)[:, [last]], NEIGHBOURLY)
    near = csr_array(likeness * (likeness >= least))
    mutual = (near + near.T).toarray()
    # Among a few texts, two with one word in common are each other's only neighbours. That doubt fades as they grow.
    shortest = SHORT_LIST * BACKGROUND / (len(likeness) + BACKGROUND)
    lists = csr_array(mutual / np.maximum(np.linalg.norm(mutual, axis=1, keepdims=True), shortest))
    shared: Floats = (lists @ lists.T).toarray()
    return shared
