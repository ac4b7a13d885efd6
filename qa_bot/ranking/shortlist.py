"""The few entries that are worth comparing word by word, found with arrays over the whole FAQ."""

from math import log1p
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import sposv

from qa_bot.cohort import keep_step
from qa_bot.ranking.index import Index, Message
from qa_bot.ranking.terms import Floats, best

NEIGHBOURS = 20
RIDGE = 0.5
# An entry's promise is the likeness of its nearest wording, plus these shares of its other evidence.
CREDIT_SHARE, SEARCH_SHARE, COSINE_SHARE, ENCODER_SHARE = 0.8, 0.3, 1.2, 0.8
FRONT, COVER_SHARE = 4, 1.2  # the first few are put in order again, with the share of the message that each covers
EQUAL, HIDDEN = 20.0, -100.0  # above and below any likeness


class Lead(NamedTuple):
    entry: int
    row: int  # its nearest wording
    values: dict[str, float]  # by the name of a part of the score


class Shortlist(NamedTuple):
    leads: list[Lead]
    familiar: float  # the share of the message that the first few cover between them


def shortlist(index: Index, message: Message, hidden: frozenset[str], size: int) -> Shortlist:
    """Return up to `size` entries, the most promising first. An equal wording comes before all, a hidden one never."""
    words, fullness = message.sentence.words, index.documents.fullness
    hidden_entries, hidden_rows = index.numbers(hidden)
    if len(hidden_entries) == len(index.entries) or not (words or message.equal):
        return Shortlist([], 0.0)

    keep_step()
    point = index.space.locate(words, message.summands)
    likeness = index.space.likeness(point)

    keep_step()
    search, cosines = index.documents.search(words, message.summands)
    search[hidden_entries] = 0
    search /= search.max() or 1
    promise = SEARCH_SHARE * search + COSINE_SHARE * fullness * cosines
    if index.encodings:
        encoded = index.encodings.locate(message.sentence.text)
        encoded_wordings, encoded_entries = index.encodings.wordings @ encoded, index.encodings.entries @ encoded
        likeness += ENCODER_SHARE * encoded_wordings
        promise += ENCODER_SHARE * fullness * encoded_entries
    if message.equal:
        likeness[message.equal] += EQUAL
    likeness[hidden_rows] = HIDDEN

    keep_step()
    neighbours = best(likeness, min(NEIGHBOURS, len(likeness) - len(hidden_rows)))
    among = index.space.among(neighbours, point)
    if index.encodings:
        vectors = np.vstack([index.encodings.wordings[neighbours], encoded])
        among = (among + ENCODER_SHARE * (vectors @ vectors.T)) / (1 + ENCODER_SHARE)
    credit = np.bincount(index.owners[neighbours], _credit(among), len(promise))
    promise += CREDIT_SHARE * credit
    promise += likeness if len(likeness) == len(promise) else np.maximum.reduceat(likeness, index.starts[:-1])

    keep_step()
    entries = best(promise, min(max(size, FRONT), len(promise) - len(hidden_entries))).tolist()
    coverage = index.documents.cover(words, message.summands, entries, together=FRONT)
    covered = dict(zip(entries, coverage.by_each, strict=True))
    entries[:FRONT] = sorted(
        entries[:FRONT], key=lambda e: -promise.item(e) - COVER_SHARE * covered[e] / coverage.whole
    )

    leads = []
    for entry in entries[:size]:
        rows = index.rows(entry)
        values = {
            "neighbours": credit.item(entry),
            "entry_search": search.item(entry),
            "entry_vector": cosines.item(entry) * fullness,
            "covered_share": covered[entry] / coverage.whole,
            "covered_amount": log1p(covered[entry]) * fullness,
        }
        if index.encodings:
            values["encoded_wording"] = encoded_wordings[rows].max().item()
            values["encoded_entry"] = encoded_entries.item(entry) * fullness
        leads.append(Lead(entry, rows.start + int(likeness[rows].argmax()), values))
    return Shortlist(leads, coverage.together / coverage.whole)


def _credit(likeness: Floats) -> Floats:
    """Return how much of the message each neighbour explains, by kernel ridge regression over them.

    The message is the last row and column of their `likeness`.
    Look-alikes share the credit for what they have in common, so it goes to what sets a wording apart.
    """
    kernel = (likeness + likeness * likeness) / 2
    kernel.flat[:: len(kernel) + 1] += RIDGE
    credit: Floats = sposv(kernel[:-1, :-1], kernel[-1, :-1])[1]  # LAPACK itself: NumPy's checks take longer than it
    return credit
