"""Grouping questions by meaning."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from qa_bot.learning.neighbours import all_pairs
from qa_bot.ranking.space import Space

ALIKE = 0.3  # the least mean likeness between two groups that are joined


class Grouping:
    """Average-linkage clusters of a space's texts. A group is a list of rows."""

    def __init__(self, space: Space, times: Sequence[int]) -> None:
        self._likeness, self._times = all_pairs(space), np.array(times, np.float32)

    def groups(self) -> list[list[int]]:
        """Return the groups. Each text is in one."""
        if len(self._times) < 2:
            return [[row] for row in range(len(self._times))]
        distances = np.clip(1 - squareform(self._likeness, checks=False), 0, None)
        groups: dict[int, list[int]] = {}
        for row, label in enumerate(fcluster(linkage(distances, "average"), 1 - ALIKE, "distance").tolist()):
            groups.setdefault(label, []).append(row)
        return list(groups.values())

    def typical_first(self, group: Sequence[int]) -> list[int]:
        """Return a group's rows, from the one most like all that was asked in it to the one least like it."""
        typical = self._likeness[np.ix_(group, group)] @ self._times[list(group)]
        return [group[at] for at in np.argsort(-typical, kind="stable")]
