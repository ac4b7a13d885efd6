"""The inbox: missed questions in groups, the most asked first, each with the entries that come nearest."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from cnsim import Similarity
from qa_bot.faq.entry import Entry
from qa_bot.learning.grouping import Grouping
from qa_bot.learning.twins import conflicts
from qa_bot.ranking.reading import Reader
from qa_bot.ranking.reply import Reply
from qa_bot.ranking.tuning import Tuning
from qa_bot.store.questions_missed import Miss

SHOWN = 5  # questions of a group that the owner reads
NEAREST = 3
SAMPLE = 12  # questions of a group that are checked before all of it is
TWINS = {"opposite", "negation", "role"}  # another number or name is, as a rule, still the same question


@dataclass(frozen=True, slots=True)
class Nearby:
    """An entry that may answer a group, and what the group's visitors made of it."""

    entry: Entry
    confidence: float  # the mean over the questions shown
    chosen: bool
    rejected: bool


@dataclass(frozen=True, slots=True)
class Group:
    """Wordings of one question, the most typical first."""

    misses: list[Miss]
    nearest: list[Nearby]

    @property
    def shown(self) -> list[Miss]:
        return self.misses[:SHOWN]

    @property
    def times(self) -> int:
        return sum(miss.times for miss in self.misses)

    @property
    def last_at(self) -> datetime:
        return max(miss.last_at for miss in self.misses)


class Inbox:
    """Asking is slow, so a group is checked against today's FAQ only when its turn comes."""

    def __init__(
        self, misses: Sequence[Miss], similarity: Similarity, tuning: Tuning, ask: Callable[[str], Reply]
    ) -> None:
        self.answered: list[Miss] = []  # found on the way to have an answer by now
        self._misses, self._similarity = misses, similarity
        self._texts = [miss.text for miss in misses]
        self._reply = cache(lambda row: ask(self._texts[row]))
        self._queue: list[tuple[int, int, list[int]]] = []
        if misses:
            words = list(map(Reader(tuning).words, self._texts))
            self._grouping = Grouping(words, [miss.times for miss in misses], similarity.lexicon.vectors)
            for rows in self._grouping.groups():
                self._enqueue(rows)

    def __len__(self) -> int:
        """The number of groups not yet taken, as far as is known."""
        return len(self._queue)

    def take(self, how_many: int) -> list[Group]:
        """Return the next groups."""
        groups: list[Group] = []
        while self._queue and len(groups) < how_many:
            rows = self._grouping.typical_first(heapq.heappop(self._queue)[-1], SHOWN)
            if self._answered(rows[:SAMPLE]):
                leaving = self._answered(rows)
                self.answered += [self._misses[row] for row in leaving]
            elif self._twins(rows[:SAMPLE]):
                leaving = self._twins(rows)
                self._enqueue(leaving)
            else:
                groups.append(Group([self._misses[row] for row in rows], self._nearest(rows)))
                continue
            self._enqueue(sorted(set(rows).difference(leaving)))
        return groups

    def _enqueue(self, rows: list[int]) -> None:
        if rows:
            heapq.heappush(self._queue, (-sum(self._misses[row].times for row in rows), min(rows), rows))

    def _answered(self, rows: list[int]) -> list[int]:
        """Return the rows that now get a sure answer, other than the one that left a visitor wanting."""
        replies = ((row, self._reply(row)) for row in rows)
        return [
            row
            for row, reply in replies
            if reply.status == "answer" and reply.candidates[0].entry.id != self._misses[row].rejected_id
        ]

    def _twins(self, rows: list[int]) -> list[int]:
        """Return the rows that look like the first but ask the reverse."""
        first, *others = rows
        clashes = conflicts(self._similarity, ((self._texts[row], self._texts[first]) for row in others))
        return [row for row, kinds in zip(others, clashes, strict=True) if kinds & TWINS]

    def _nearest(self, rows: list[int]) -> list[Nearby]:
        shown, misses = rows[:SHOWN], [self._misses[row] for row in rows]
        votes: dict[Entry, float] = defaultdict(float)
        for candidate in (candidate for row in shown for candidate in self._reply(row).candidates):
            votes[candidate.entry] += candidate.confidence / len(shown)
        chosen, rejected = {miss.chosen_id for miss in misses}, {miss.rejected_id for miss in misses}
        nearest = heapq.nlargest(NEAREST, votes, key=lambda entry: (entry.id in chosen, votes[entry]))
        return [Nearby(entry, votes[entry], entry.id in chosen, entry.id in rejected) for entry in nearest]
