"""Choosing a word's HowNet sense from its sentence, which Pan, Zhang & Xiong name as future work."""

from dataclasses import replace

import numpy as np

from cnsim.lexicon import Lexicon, Words
from cnsim.words.vectors import unit

MARGIN = 0.1  # of cosine, by which the sentence must favour one sense to rule out another


def choose_senses(lexicon: Lexicon, sentence: list[str]) -> list[str | None]:
    """Return HowNet's definition of the sense that each normalised word has in the sentence, or None if it has none.

    The choice includes a few senses that are newer than HowNet, such as 苹果 the phone.
    """
    definitions, supports = lexicon.tables.definitions, _supports(lexicon, lexicon.look_up(sentence))
    return [definitions[max(support, key=support.__getitem__)] if support else None for support in supports]


def in_context(lexicon: Lexicon, sentence: Words) -> Words:
    """Return the words of one sentence, each left with the senses that the other words support."""
    records = sentence.records.copy()
    for senses, support in zip(records["senses"], _supports(lexicon, sentence), strict=True):
        enough = max(support.values(), default=0) - MARGIN
        kept = [sense for sense in support if support[sense] >= enough][: len(senses)]
        senses[:] = kept + [0] * (len(senses) - len(kept))
    return replace(sentence, records=records)


def _supports(lexicon: Lexicon, sentence: Words) -> list[dict[int, float]]:
    """Return each word's senses; where it has several, with their cosines to the rest of the sentence."""
    rows = zip(sentence.words, sentence.records["senses"].tolist(), strict=True)
    supports = [dict.fromkeys([*filter(None, own), *lexicon.tables.modern.get(word, ())], 0.0) for word, own in rows]
    if doubts := [(at, sense) for at, support in enumerate(supports) if len(support) > 1 for sense in support]:
        places, senses = np.array(doubts).T
        weighted = sentence.vectors * lexicon.vectors.weights(sentence.words)[:, None]
        cosines = np.vecdot(lexicon.meanings.senses[senses], unit(weighted.sum(axis=0) - weighted)[places])
        for (at, sense), cosine in zip(doubts, cosines.tolist(), strict=True):
            supports[at][sense] = cosine
    return supports
