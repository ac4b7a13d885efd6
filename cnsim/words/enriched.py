"""What the dictionaries add to the static vectors in the default measure."""

import numpy as np
from numpy.typing import NDArray

from cnsim.lexicon import Lexicon, Words
from cnsim.words.vectors import unit


def enriched_vectors(lexicon: Lexicon, words: Words, lines: float, senses: float) -> NDArray[np.float32]:
    """Return each word's own vector plus those of its CiLin lines and HowNet senses, at these weights, as unit rows."""
    vectors = words.vectors.copy()
    for field, table, weight in (
        ("codes", lexicon.meanings.lines, lines),
        ("senses", lexicon.meanings.senses, senses),
    ):
        sums = np.zeros_like(vectors)
        for numbers in words.records[field].T:
            if not len(rows := numbers.nonzero()[0]):
                break
            sums[rows] += table[numbers[rows]]
        vectors += weight * unit(sums)
    return unit(vectors)


def polarities(lexicon: Lexicon, words: Words) -> NDArray[np.intp]:
    """Return 1 for a word of praise, -1 for one of blame and else 0, by most of its HowNet senses."""
    senses = words.records["senses"]
    totals = lexicon.tables.polarities[senses].sum(axis=1)
    signs: NDArray[np.intp] = np.sign(totals) * (2 * np.abs(totals) > np.count_nonzero(senses, axis=1))
    return signs
