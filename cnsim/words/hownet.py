"""HowNet similarity of senses: Liu & Li (2002), "Word Similarity Computing Based on How-net".

Every function takes two arrays of equal length and compares them place by place.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from cnsim.lexicon.tables import FARTHEST, FUNCTION, STEP, WORD_AND_SEMEME, Tables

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
    """Return the sum over the four parts of beta times the product of the parts so far; for function words, part 2."""
    first = tables.first.take(a)
    pair, part, keyed_a, keyed_b = _shared_keys(tables, a, b)
    sets = _set_similarity(
        tables, np.concatenate([tables.others.take(a), keyed_a]), np.concatenate([tables.others.take(b), keyed_b])
    )
    # Parts 3 and 4 are means over the shared keys, and 1 where there is none: so average what falls short of 1.
    cells, size = part * len(a) + pair, 2 * len(a)
    keyed = np.ones(size)
    np.subtract.at(keyed, cells, (1 - sets[len(a) :]) / np.bincount(cells).take(cells))
    sim2, sim3, sim4 = sets[: len(a)], keyed[: len(a)], keyed[len(a) :]
    rest = np.where(first == FUNCTION, sim2, BETA[0] + sim2 * (BETA[1] + sim3 * (BETA[2] + sim4 * BETA[3])))
    return ITEM_SCORES.take(_distances(tables, first, tables.first.take(b))) * rest


def table_two_similarity(tables: Tables, a: Numbers, b: Numbers) -> Scores:
    """Return the variant that Pan, Zhang & Xiong's Table II prints: parts 1 and 2 only, part 2 by its best pair."""
    sim1 = ITEM_SCORES.take(_distances(tables, tables.first.take(a), tables.first.take(b)))
    grids = _grids(tables, tables.others.take(a), tables.others.take(b))
    scores: Scores = sim1 * (BETA[0] + BETA[1] * ITEM_SCORES.take(grids.min(axis=0)))
    return scores


def _shared_keys(tables: Tables, a: Numbers, b: Numbers) -> tuple[Numbers, Numbers, Numbers, Numbers]:
    """Return, for each role (part 0) or symbol (part 1) that two senses share: the pair, the part and both sets."""
    pairs = (tables.key_bits.take(a) & tables.key_bits.take(b) != 0).nonzero()[0]
    a, b = a.take(pairs), b.take(pairs)
    keys_a, keys_b = tables.slot_keys.take(a, axis=1), tables.slot_keys.take(b, axis=1)
    slot_a, slot_b, at = ((keys_a[:, None] == keys_b) & (keys_b > 0)).nonzero()
    return pairs[at], keys_a[slot_a, at] & np.intp(1), tables.slot_sets[slot_a, a[at]], tables.slot_sets[slot_b, b[at]]


def _set_similarity(tables: Tables, a: Numbers, b: Numbers) -> Scores:
    """Pair off the most similar items again and again; a leftover scores delta; divide by the larger size."""
    size_a, size_b = tables.set_sizes.take(a), tables.set_sizes.take(b)
    smaller, larger = np.minimum(size_a, size_b), np.maximum(size_a, size_b)
    totals = DELTA * (larger - smaller) + (larger == 0)

    live = (smaller > 0).nonzero()[0]
    places, crosses = _grid_places(len(tables.set_items))
    # A cell holds its distance above its place, so that the least value tells both, and ties go to the first place.
    cells = _grids(tables, a.take(live), b.take(live)) * np.uint16(256) | places
    paired = 0
    while len(live):
        best = cells.min(axis=0)
        totals[live] += ITEM_SCORES.take(best >> 8)
        paired += 1
        more = (smaller.take(live) > paired).nonzero()[0]
        live = live.take(more)
        cells = cells.take(more, axis=1) | crosses.take(best.take(more) & 255, axis=1)
    scores: Scores = totals / np.maximum(larger, 1)
    return scores


@cache
def _grid_places(width: int) -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
    """Return the places of a square grid, and for each place a mask that strikes out its row and column."""
    places = np.arange(width * width, dtype=np.uint16)[:, None]
    rows, columns = np.divmod(places, width)
    return places, ((rows == rows.T) | (columns == columns.T)) * np.uint16(0xFFFF)


def _grids(tables: Tables, a: Numbers, b: Numbers) -> NDArray[np.uint8]:
    """Return the distances between all items of two sets, as a column for each pair of sets."""
    items_a, items_b = tables.set_items.take(a, axis=1), tables.set_items.take(b, axis=1)
    return _distances(tables, items_a[:, None], items_b).reshape(len(items_a) ** 2, len(a))


def _distances(tables: Tables, a: Numbers, b: Numbers) -> NDArray[np.uint8]:
    return tables.distances.take(a * len(tables.distances) + b)
