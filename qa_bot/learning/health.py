"""The health check: what in a FAQ makes the bot answer worse."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import blake2b
from typing import Any, Literal

import numpy as np

from cnsim import Similarity
from cnsim.text import fingerprint
from qa_bot.faq.entry import Entry
from qa_bot.faq.markup import to_text
from qa_bot.learning.neighbours import Neighbours, find_neighbours
from qa_bot.learning.twins import conflicts, swap_a_word
from qa_bot.ranking.reading import Reader
from qa_bot.ranking.space import Space
from qa_bot.ranking.tuning import Tuning

Kind = Literal["conflict", "rival", "copy", "misplaced", "empty", "expired"]
TITLES: dict[Kind, str] = {
    "conflict": "同一个问题，答案不同",
    "rival": "问法几乎相同，答案不同",
    "copy": "重复的问答",
    "misplaced": "相似问更像另一条问答",
    "empty": "答案是空的",
    "expired": "已经过期",
}

SAME_QUESTION = 0.9  # the likeness from which two questions should not have different answers
ALIKE_QUESTION = 0.6  # and from which two with the same answer should be one entry
SAME_ANSWER = 0.7  # the share of pairs of characters that two answers have in common
MISPLACED_MARGIN = 0.25  # by which another entry must be closer to a similar question than its own
PLACEHOLDER = re.compile("(暂无|待补充|待填写|待定|待更新|待完善)(答案|内容)?|答案|todo|tbd|x{2,}|[\\W_]*")


@dataclass(frozen=True, slots=True)
class Finding:
    """One or two entries to look at. With `misplaced`, the first has the wording and the second should."""

    kind: Kind
    entries: tuple[Entry, ...]
    wording: str = ""

    @property
    def key(self) -> str:
        """What the finding is known by, for as long as its questions and answers stay as they are."""
        facts = [(it.id, it.question, it.answer, it.other_answers, it.valid_until) for it in self.entries]
        return blake2b(ascii((self.kind, facts, self.wording)).encode(), digest_size=8).hexdigest()

    def as_dict(self) -> dict[str, Any]:
        """Return the finding as JSON data."""
        entries = [
            {"id": it.id, "question": it.question, "answers": [it.answer, *it.other_answers]} for it in self.entries
        ]
        return {"kind": self.kind, "wording": self.wording or None, "entries": entries}


def examine(entries: Sequence[Entry], similarity: Similarity, tuning: Tuning, today: date) -> list[Finding]:
    """Return the findings, the gravest kind first. Entries that are off are left alone."""
    enabled = [entry for entry in entries if entry.enabled]
    findings = [finding for entry in enabled for finding in _within(entry, today)]
    if current := [entry for entry in enabled if (entry.valid_until or today) >= today]:
        findings += _Wordings(current, similarity, Reader(tuning)).findings()
    return sorted(findings, key=lambda finding: list(TITLES).index(finding.kind))


def _within(entry: Entry, today: date) -> Iterator[Finding]:
    if entry.valid_until and entry.valid_until < today:
        yield Finding("expired", (entry,))
    elif entry.other_answers:
        yield Finding("conflict", (entry,))
    elif (
        len(entry.answer) < 30
        and "![" not in entry.answer
        and PLACEHOLDER.fullmatch(fingerprint(to_text(entry.answer)))
    ):
        yield Finding("empty", (entry,))


class _Wordings:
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
        for finding in (*self._repeats(), *self._near_copies(neighbours)):
            by_pair.setdefault(_ids(finding), finding)
        return [*by_pair.values(), *(it for it in self._misplaced(neighbours) if _ids(it) not in by_pair)]

    def _repeats(self) -> Iterator[Finding]:
        rows = defaultdict(list)
        for row, text in enumerate(self._texts):
            rows[fingerprint(text)].append(row)
        for first, *others in rows.values():
            for row in others:
                if self._compete(first, row):
                    yield self._finding("copy" if self._same_answer(first, row) else "conflict", first, row)

    def _near_copies(self, neighbours: Neighbours) -> Iterator[Finding]:
        close = {
            (min(a, b), max(a, b)): likeness
            for a, b, likeness in self._foreign(neighbours, ALIKE_QUESTION)
            if self._compete(a, b)
        }
        suspects: list[tuple[Kind, int, int]] = []
        for a, b in sorted(close, key=close.__getitem__, reverse=True):
            same = self._same_answer(a, b)
            if (same or close[a, b] >= SAME_QUESTION) and not self._swap_a_word(a, b):
                suspects.append(("copy" if same else "rival", a, b))
        clashes = conflicts(self._similarity, ((self._texts[a], self._texts[b]) for _, a, b in suspects))
        return (self._finding(*suspect) for suspect, clash in zip(suspects, clashes, strict=True) if not clash)

    def _misplaced(self, neighbours: Neighbours) -> Iterator[Finding]:
        nearest = Neighbours(neighbours.rows[:, :1], neighbours.likeness[:, :1])
        suspects = []
        for row, other, likeness in self._foreign(nearest, ALIKE_QUESTION):
            first, end = np.searchsorted(self._owners, [self._owners[row], self._owners[row] + 1])
            if row == first or not self._compete(row, other) or self._swap_a_word(row, other):
                continue
            own = np.delete(np.arange(first, end), row - first)
            if likeness - self._space.among(np.append(row, own[:200]))[0, 1:].max() >= MISPLACED_MARGIN:
                suspects.append((row, other))
        clashes = conflicts(self._similarity, ((self._texts[a], self._texts[b]) for a, b in suspects))
        for (row, other), clash in zip(suspects, clashes, strict=True):
            if not clash:
                yield Finding("misplaced", (self._entries[row], self._entries[other]), self._texts[row])

    def _foreign(self, neighbours: Neighbours, least: float) -> Iterator[tuple[int, int, float]]:
        """Yield each row with its neighbours in other entries, and their likeness."""
        close = (neighbours.likeness >= least) & (self._owners[neighbours.rows] != self._owners[:, None])
        columns = np.nonzero(close)[0], neighbours.rows[close], neighbours.likeness[close]
        return zip(*(column.tolist() for column in columns), strict=True)

    def _compete(self, a: int, b: int) -> bool:
        """Whether two rows belong to different entries that are in force on the same day."""
        pair = self._entries[a], self._entries[b]
        overlap = max(it.valid_from or date.min for it in pair) <= min(it.valid_until or date.max for it in pair)
        return overlap and pair[0] is not pair[1]

    def _swap_a_word(self, a: int, b: int) -> bool:
        return swap_a_word(self._similarity, self._words[a], self._words[b])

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
