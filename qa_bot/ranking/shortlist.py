"""The few entries that are worth comparing word by word, found with arrays over the whole FAQ."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnsim.sentences.sentence import Sentence
from qa_bot.ranking.index import Index
from qa_bot.ranking.space import Point
from qa_bot.ranking.terms import Floats, Places, best

NEIGHBOURS = 20
RIDGE = 0.5
SEARCH_SHARE, COSINE_SHARE, ENCODER_SHARE = 0.2, 0.5, 0.5  # beside the likeness of an entry's nearest wording
HIDDEN = -100.0  # below any score


class Shortlist(NamedTuple):
    entries: Places
    rows: Places  # each entry's nearest wording
    values: dict[str, NDArray[np.floating]]  # by the name of a part of the score: a value for each entry


def shortlist(
    index: Index, message: Sentence, summands: Floats, equal: list[int], hidden: frozenset[str], size: int
) -> Shortlist:
    """Return up to `size` entries. Those with a wording in `equal` come first, and hidden ones never."""
    point = index.space.locate(message.words, summands)
    likeness = index.space.likeness(point)
    search, cosines = index.documents.search(message.words, summands)
    hidden_entries, hidden_rows = index.numbers(hidden)
    search[hidden_entries] = 0
    search /= search.max() or 1
    nearness, promise = likeness.copy(), SEARCH_SHARE * search + COSINE_SHARE * cosines
    if index.encodings:
        encoded_wordings, encoded_entries = index.encodings.cosines(message.text)
        nearness += ENCODER_SHARE * encoded_wordings
        promise += ENCODER_SHARE * encoded_entries
    nearness[equal] -= HIDDEN / 2
    nearness[hidden_rows] = HIDDEN

    promise += np.maximum.reduceat(nearness, index.starts[:-1])
    entries = best(promise, min(size, len(index.entries) - len(hidden_entries)))
    spans = [slice(span.start, span.stop) for span in map(index.rows, entries.tolist())]
    rows = np.array([span.start + nearness[span].argmax() for span in spans], np.intp)
    neighbours = best(nearness, min(NEIGHBOURS, len(nearness) - len(hidden_rows)))
    values = {
        "neighbours": _credit(index, point, neighbours) @ (index.owners[neighbours, None] == entries),
        "sentence_vector": index.space.dense[rows] @ point.vector,
        "entry_search": search[entries],
        "entry_vector": cosines[entries] * index.documents.fullness,
    }
    if index.encodings:
        values["encoded_wording"] = np.array([encoded_wordings[span].max() for span in spans])
        values["encoded_entry"] = encoded_entries[entries] * index.documents.fullness
    return Shortlist(entries, rows, values)


def _credit(index: Index, point: Point, neighbours: Places) -> NDArray[np.floating]:
    """Return how much of the message each neighbour explains, by kernel ridge regression over them.

    Look-alikes share the credit for what they have in common, so it goes to what sets a wording apart.
    """
    likeness = index.space.among(neighbours, point)
    kernel = (likeness + likeness * likeness) / 2
    return np.linalg.solve(kernel[:-1, :-1] + RIDGE * np.eye(len(neighbours), dtype=np.float32), kernel[-1, :-1])
