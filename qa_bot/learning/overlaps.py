"""Finding entries that get in each other's way."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice, tee

import numpy as np

from cnsim import Similarity
from cnsim.text import fingerprint
from qa_bot.faq.entry import Entry
from qa_bot.learning.findings import Finding, Kind
from qa_bot.learning.neighbours import Neighbours, find_neighbours
from qa_bot.learning.twins import conflicts, says_more
from qa_bot.ranking.reading import Reader
from qa_bot.ranking.space import Space

SAME_QUESTION = 0.9  # the likeness from which two questions should not have different answers
ALIKE_QUESTION = 0.6  # and from which two with the same answer should be one entry
SAME_ANSWER = 0.7  # the share of pairs of characters that two answers have in common
MISPLACED_MARGIN = 0.25  # by which another entry must be closer to a similar question than its own
OWN_WORDINGS = 200  # of its own entry, that it is compared with
MOST = 2000  # near copies, the closest first, and as many misplaced wordings. More appear as these are mended.

Suspect = tuple[Kind, int, int]  # with two rows


class Overlaps:
    """All the wordings of some entries, a row each, and the findings that involve two entries."""

    def __init__(self, entries: Sequence[Entry], similarity: Similarity, reader: Reader) -> None:
        self._similarity = similarity
        self._entries = [entry for entry in entries for _ in entry.wordings]
        self._texts = [text for entry in entries for text in entry.wordings]
        self._words = [reader.words(text) for text in self._texts]
        self._owners = np.arange(len(entries)).repeat([len(entry.wordings) for entry in entries])
        self._space = Space(self._words, similarity.lexicon.vectors, self._owners)

    def findings(self) -> list[Finding]:
        """Return at most one finding for each pair of entries, and then the misplaced wordings."""
        neighbours = find_neighbours(self._space, 4)
        by_pair: dict[frozenset[str], Finding] = {}
        for finding in (*self._repeats(), *self._confirmed(self._near_copies(neighbours))):
            by_pair.setdefault(_ids(finding), finding)
        misplaced = self._confirmed(self._misplaced(neighbours))
        return [*by_pair.values(), *(it for it in misplaced if _ids(it) not in by_pair)]

    def _repeats(self) -> Iterator[Finding]:
        rows = defaultdict(list)
        for row, text in enumerate(self._texts):
            rows[fingerprint(text)].append(row)
        for first, *others in rows.values():
            for row in others:
                if self._compete(first, row):
                    yield self._finding("copy" if self._same_answer(first, row) else "conflict", first, row)

    def _near_copies(self, neighbours: Neighbours) -> Iterator[Suspect]:
        close = {(min(a, b), max(a, b)): likeness for a, b, likeness in self._foreign(neighbours)}
        for a, b in sorted(close, key=close.__getitem__, reverse=True):
            same = self._same_answer(a, b)
            if (same or close[a, b] >= SAME_QUESTION) and not (self._says_more(a, b) and self._says_more(b, a)):
                yield "copy" if same else "rival", a, b

    def _misplaced(self, neighbours: Neighbours) -> Iterator[Suspect]:
        for row, other, likeness in self._foreign(Neighbours(neighbours.rows[:, :1], neighbours.likeness[:, :1])):
            first, end = np.searchsorted(self._owners, [self._owners[row], self._owners[row] + 1])
            if row != first and not self._says_more(row, other):
                own = np.delete(np.arange(first, end), row - first)[:OWN_WORDINGS]
                if likeness - self._space.among(np.append(row, own))[0, 1:].max() >= MISPLACED_MARGIN:
                    yield "misplaced", row, other

    def _confirmed(self, suspects: Iterator[Suspect]) -> Iterator[Finding]:
        """Yield the suspects that are no twins. That is the slow test, so it comes last and is cut short."""
        suspects, ahead = tee(suspects)
        clashes = conflicts(self._similarity, ((self._texts[a], self._texts[b]) for _, a, b in ahead))
        return islice((self._finding(*it) for it, clash in zip(suspects, clashes, strict=True) if not clash), MOST)

    def _foreign(self, neighbours: Neighbours) -> Iterator[tuple[int, int, float]]:
        """Yield each row with each close neighbour that competes with it, and their likeness."""
        close = neighbours.likeness >= ALIKE_QUESTION
        columns = np.nonzero(close)[0], neighbours.rows[close], neighbours.likeness[close]
        return (it for it in zip(*(column.tolist() for column in columns), strict=True) if self._compete(*it[:2]))

    def _compete(self, a: int, b: int) -> bool:
        """Whether two rows belong to different entries that are in force on the same day."""
        pair = self._entries[a], self._entries[b]
        overlap = max(it.valid_from or date.min for it in pair) <= min(it.valid_until or date.max for it in pair)
        return overlap and pair[0] is not pair[1]

    def _says_more(self, a: int, b: int) -> bool:
        return says_more(self._similarity, self._words[a], self._words[b])

    def _same_answer(self, a: int, b: int) -> bool:
        """Whether the answers say nearly the same, with the same figures."""
        x, y = (fingerprint(self._entries[row].answer[:1000]) for row in (a, b))
        ours, theirs = (set(zip(text, text[1:] + " ", strict=False)) for text in (x, y))
        alike = 2 * len(ours & theirs) >= SAME_ANSWER * (len(ours) + len(theirs))
        figures, others = (set(re.findall(r"\d+", text)) for text in (x, y))
        return alike and (figures <= others or others <= figures)

    def _finding(self, kind: Kind, a: int, b: int) -> Finding:
        similar = [self._texts[row] for row in (a, b) if self._texts[row] != self._entries[row].question]
        return Finding(kind, (self._entries[a], self._entries[b]), similar[0] if similar else "")


def _ids(finding: Finding) -> frozenset[str]:
    return frozenset(entry.id for entry in finding.entries)
