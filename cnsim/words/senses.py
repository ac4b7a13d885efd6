"""Choosing a word's HowNet sense from its sentence, which Pan, Zhang & Xiong name as future work."""

from dataclasses import replace

import numpy as np

from cnsim.lexicon import Lexicon, Words
from cnsim.words.vectors import unit

MARGIN = 0.1  # of cosine, by which the sentence must favour one sense to rule out another


def in_context(lexicon: Lexicon, sentence: Words) -> Words:
    """Return the words of one sentence, each left with the senses that the other words support, the best first.

    The choice includes a few senses that are newer than HowNet, such as 苹果 the phone.
    """
    records = sentence.records.copy()
    weighted = sentence.vectors * lexicon.vectors.weights(sentence.words)[:, None]
    contexts = unit(weighted.sum(axis=0) - weighted)
    for word, senses, context in zip(sentence.words, records["senses"], contexts, strict=True):
        own = [*filter(None, senses.tolist()), *lexicon.tables.modern.get(word, ())]
        if len(own) > 1:
            support = dict(zip(own, (lexicon.meanings.senses[np.array(own)] @ context).tolist(), strict=True))
            enough = max(support.values()) - MARGIN
            own = sorted((sense for sense in support if support[sense] >= enough), key=lambda sense: -support[sense])
        senses[:] = 0
        senses[: len(own)] = own[: len(senses)]
    return replace(sentence, records=records)


def choose_senses(lexicon: Lexicon, sentence: list[str]) -> list[str | None]:
    """Return HowNet's definition of the sense that each normalised word has in the sentence, or None if it has none."""
    best = in_context(lexicon, lexicon.look_up(sentence)).records["senses"][:, 0]
    return [lexicon.tables.definitions[sense] or None for sense in best.tolist()]
