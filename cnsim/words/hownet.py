"""HowNet similarity of senses: Liu & Li (2002), "Word Similarity Computing Based on How-net".

Every function takes two arrays of equal length and compares them place by place. The scores of the four parts are
worked out when the dictionary is compiled, by `lexicon.sense_parts`.
"""

import numpy as np
from numpy.typing import NDArray

from cnsim.lexicon.tables import FARTHEST, STEP, WORD_AND_SEMEME, Tables

Numbers = NDArray[np.integer]
Scores = NDArray[np.float64]

ALPHA = 1.6
BETA = 0.5, 0.2, 0.17, 0.13
GAMMA = DELTA = 0.2
# By distance, so never rising. A specific word against a sememe scores gamma, which is what a path of 6.4 edges would.
ITEM_SCORES = np.zeros(256)
ITEM_SCORES[: FARTHEST + 1] = ALPHA / (np.arange(FARTHEST + 1) / STEP + ALPHA)
ITEM_SCORES[WORD_AND_SEMEME] = GAMMA


def sense_similarity(tables: Tables, a: Numbers, b: Numbers) -> Scores:
    """Return the sum over the four parts of beta times the product of the parts so far."""
    classes_a, classes_b = tables.classes.take(a, axis=0), tables.classes.take(b, axis=0)
    cells = tables.row_starts.take(np.maximum(classes_a, classes_b)) + np.minimum(classes_a, classes_b)
    sim1, sim2, sim3, sim4 = tables.part_scores.take(tables.part_cells.take(cells)).T
    scores: Scores = sim1 * (BETA[0] + sim2 * (BETA[1] + sim3 * (BETA[2] + sim4 * BETA[3])))
    return scores


def table_two_similarity(tables: Tables, a: Numbers, b: Numbers) -> Scores:
    """Return the variant that Pan, Zhang & Xiong's Table II prints: parts 1 and 2 only, part 2 by its best pair."""
    sim1, sim2 = (
        ITEM_SCORES.take(item_distances(tables.distances, items.take(a, axis=1), items.take(b, axis=1)).min(axis=0))
        for items in (tables.first, tables.others)
    )
    scores: Scores = sim1 * (BETA[0] + BETA[1] * sim2)
    return scores


def item_distances(distances: NDArray[np.uint8], a: Numbers, b: Numbers) -> NDArray[np.uint8]:
    """Return the distances between all items of two sets. Sets are columns, and so is the grid of each pair."""
    return distances.take(a[:, None] * len(distances) + b).reshape(len(a) * len(b), a.shape[1])
