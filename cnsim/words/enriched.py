"""Word vectors that are drawn towards the word's meanings in CiLin and HowNet."""

import numpy as np
from numpy.typing import NDArray

from cnsim.lexicon import Lexicon, Words
from cnsim.words.vectors import unit

LINE_WEIGHT, SENSE_WEIGHT = 0.7, 0.9  # beside 1 for the word's own vector


def enriched_vectors(lexicon: Lexicon, words: Words) -> NDArray[np.float32]:
    """Return a unit vector for each word. The dictionaries mend what the static vectors miss, rare words above all."""
    vectors = words.vectors.copy()
    for field, table, weight in (
        ("codes", lexicon.meanings.lines, LINE_WEIGHT),
        ("senses", lexicon.meanings.senses, SENSE_WEIGHT),
    ):
        sums = np.zeros_like(vectors)
        for numbers in words.records[field].T:
            if not len(rows := numbers.nonzero()[0]):
                break
            sums[rows] += table[numbers[rows]]
        vectors += weight * unit(sums)
    return unit(vectors)
