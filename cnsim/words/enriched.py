"""Word vectors that are drawn towards the word's meanings in CiLin and HowNet."""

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
