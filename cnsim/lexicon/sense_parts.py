"""The four parts of Liu & Li's measure, worked out beforehand for all pairs of HowNet senses.

Senses that agree in a part share a class there, so a part needs only a table of its classes. The four tables stand end
to end, each as its lower triangle, and a cell holds the number of one of the few scores that occur.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cnsim.errors import CnsimError
from cnsim.lexicon.formats import SYMBOLS, Sense
from cnsim.words.hownet import DELTA, ITEM_SCORES, Numbers, Scores, item_distances

Part = tuple[tuple[str, tuple[str, ...]], ...]  # sets of items, each under its key
UNSHARED = 0.0, 1.0, 1.0, 1.0  # each part's score where two senses share no key
MOST_CLASSES = 10_000  # in one part, whose table grows with their square: the usual HowNet has up to 4,400
ROWS = 8  # of a table at a time: keeps temporary arrays inside the processor's cache


def parts_of(sense: Sense) -> tuple[Part, Part, Part, Part]:
    """Return the first sememe, the others, the roles and the symbols. A function word has only a part 1, of its own."""
    if sense.first is None:
        return (("function", sense.others),), (), (), ()
    keyed = sorted(sense.keyed.items())
    roles, symbols = (tuple(it for it in keyed if (it[0] in SYMBOLS) is is_symbol) for is_symbol in (False, True))
    return (("first", (sense.first,)),), (("others", sense.others),), roles, symbols


def tabulate(
    senses: Sequence[Sequence[Part]], items: dict[str, int], distances: NDArray[np.uint8]
) -> dict[str, NDArray[Any]]:
    """Return the arrays that `sense_similarity` reads, given each sense's four parts."""
    codes = defaultdict[float, int](count().__next__)
    classes: list[list[int]] = []
    starts: list[int] = []
    cells: list[Numbers] = []
    for parts, unshared in zip(zip(*senses, strict=True), UNSHARED, strict=True):
        first, before = len(starts), sum(map(len, cells))
        numbers = dict(zip(dict.fromkeys(parts), count(first)))
        if len(numbers) > MOST_CLASSES:
            raise CnsimError(
                f"This HowNet has {len(numbers)} ways to fill one part of a definition, and the limit is "
                f"{MOST_CLASSES}. Leave out the words that you do not need."
            )
        classes.append([numbers[part] for part in parts])
        starts += [before + row * (row + 1) // 2 - first for row in range(len(numbers))]
        for scores in _triangle(list(numbers), unshared, items, distances):
            distinct = np.unique(scores)
            known = [codes[score] for score in distinct.tolist()]
            cells.append(np.array(known, np.min_scalar_type(len(codes))).take(distinct.searchsorted(scores)))
    return {
        "classes": columns(classes),
        "row_starts": np.array(starts, np.int64),
        "part_cells": np.concatenate(cells),
        "part_scores": np.array(list(codes)),
    }


def _triangle(
    parts: list[Part], unshared: float, items: dict[str, int], distances: NDArray[np.uint8]
) -> Iterator[Scores]:
    """Yield the scores of each part with those up to itself: the mean similarity of the sets under shared keys."""
    keys = defaultdict[str, int](count(1).__next__)
    sets = defaultdict[tuple[str, ...], int](count(1).__next__, {(): 0})
    slot_keys = columns([[keys[key] for key, _ in part] for part in parts])
    slot_sets = columns([[sets[members] for _, members in part] for part in parts])
    set_items = columns([[items[item] for item in members] for members in sets])
    for start in range(0, len(parts), ROWS):
        rows = np.arange(start, min(start + ROWS, len(parts)))
        a, b = (rows[:, None] >= np.arange(rows[-1] + 1)).nonzero()
        a += start
        keys_a, keys_b = slot_keys.take(a, axis=1), slot_keys.take(b, axis=1)
        slot_a, slot_b, pair = ((keys_a[:, None] == keys_b) & (keys_b > 0)).nonzero()
        sets_a, sets_b = slot_sets[slot_a, a[pair]], slot_sets[slot_b, b[pair]]
        scores = _set_similarity(distances, set_items.take(sets_a, axis=1), set_items.take(sets_b, axis=1))
        shared = np.bincount(pair, minlength=len(a))
        yield np.where(shared, np.bincount(pair, scores, len(a)) / np.maximum(shared, 1), unshared)


def _set_similarity(distances: NDArray[np.uint8], a: Numbers, b: Numbers) -> Scores:
    """Pair off the most similar items again and again; a leftover scores delta; divide by the larger size."""
    size_a, size_b = np.count_nonzero(a, axis=0), np.count_nonzero(b, axis=0)
    smaller, larger = np.minimum(size_a, size_b), np.maximum(size_a, size_b)
    totals = DELTA * (larger - smaller) + (larger == 0)

    places = np.arange(len(a) ** 2, dtype=np.uint16)[:, None]
    row, column = np.divmod(places, len(a))
    crosses = ((row == row.T) | (column == column.T)) * np.uint16(0xFFFF)  # strike out a place's row and column
    live = smaller.nonzero()[0]
    # A cell holds its distance above its place, so that the least value tells both, and ties go to the first place.
    cells = item_distances(distances, a, b).take(live, axis=1) * np.uint16(256) | places
    for paired in range(1, len(a) + 1):
        best = cells.min(axis=0)
        totals[live] += ITEM_SCORES.take(best >> 8)
        more = (smaller.take(live) > paired).nonzero()[0]
        live = live.take(more)
        cells = cells.take(more, axis=1) | crosses.take(best.take(more) & 255, axis=1)
    scores: Scores = totals / np.maximum(larger, 1)
    return scores


def columns(rows: Sequence[list[int]]) -> NDArray[np.int64]:
    """Return the rows, padded with zeros, as the columns of an array: NumPy is fastest along the long axis."""
    width = max(1, *map(len, rows))
    return np.array([row + [0] * (width - len(row)) for row in rows], np.int64).T.copy()
