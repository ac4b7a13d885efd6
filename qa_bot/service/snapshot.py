"""One version of a bot in memory, its index, and what a request sees of the two."""

import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from qa_bot.faq.entry import Entry
from qa_bot.ranking.completion import Completer
from qa_bot.ranking.reply import Reply
from qa_bot.ranking.tuning import Profile, Tuning
from qa_bot.store.bots import Bot

if TYPE_CHECKING:
    from qa_bot.ranking.ranker import Ranker

MakeRanker = Callable[[Collection[Entry], Tuning], "Ranker"]
Filter = Callable[[Entry], bool]

# Ranking is many short NumPy calls. Threads that do it at once only pass the GIL to and fro, so they take turns.
_TURN = threading.RLock()  # re-entrant for the members of a cohort


@dataclass(frozen=True)
class Snapshot:
    """A bot and its enabled entries, in order of id. Nothing in it ever changes."""

    bot: Bot
    entries: dict[str, Entry]

    def updated(self, bot: Bot, differing: dict[str, Entry | None]) -> "Snapshot":
        """Return the next snapshot. It shares the entries that did not change."""
        if bot.origin == self.bot.origin and not differing:
            return Snapshot(bot, self.entries)
        merged = {**self.entries, **differing} if bot.origin == self.bot.origin else differing
        return Snapshot(bot, {id: entry for id in sorted(merged, key=int) if (entry := merged[id]) and entry.enabled})

    @property
    def vocabulary(self) -> tuple[object, ...]:
        """The owner's words, which decide how the entries are read."""
        tuning = self.bot.settings.tuning
        return tuning.synonyms, tuning.antonyms, tuning.terms

    @cached_property
    def wordings(self) -> int:
        """The size of the job of indexing it."""
        return sum(1 + len(entry.similar) for entry in self.entries.values())


class Index:
    """The ranker and the completer of one snapshot."""

    def __init__(self, snapshot: Snapshot, make_ranker: MakeRanker) -> None:
        self.snapshot = snapshot
        self.ranker = make_ranker(snapshot.entries.values(), snapshot.bot.settings.tuning)

    @cached_property
    def completer(self) -> Completer:
        """Built on first use, since the command line never completes."""
        return Completer(list(self.snapshot.entries.values()))

    def is_of(self, snapshot: Snapshot) -> bool:
        """Whether indexing that snapshot would give this index again. Thresholds and the profile are not indexed."""
        return snapshot.entries is self.snapshot.entries and snapshot.vocabulary == self.snapshot.vocabulary


class View:
    """A snapshot on one day, searched through an index that may be of an older one.

    The index only finds ids. Whatever a visitor sees comes from the snapshot, so no reply mixes versions.
    """

    def __init__(self, snapshot: Snapshot, index: Index, day: date) -> None:
        self.snapshot, self.index, self.day = snapshot, index, day
        self.ranker = index.ranker.retuned(snapshot.bot.settings.tuning)
        self.is_current = index.is_of(snapshot)
        self._hidden = frozenset(
            id
            for id, indexed in index.snapshot.entries.items()
            if not self._may_find(indexed, snapshot.entries.get(id))
        )

    def ask(self, question: str, top: int, explain: bool, profile: Profile | None, only: Filter | None) -> Reply:
        """Rank the live entries, or `only` some of them. Another profile comes with its own thresholds."""
        ranker, hidden = self.ranker, self._hidden
        if only:
            hidden |= {id for id, entry in self.snapshot.entries.items() if not only(entry)}
        if profile and profile != ranker.tuning.profile:
            ranker = ranker.retuned(Tuning(profile))
        with _TURN:
            reply = ranker.ask(question, top=top, hidden=hidden, explain=explain)
        if self.is_current:
            return reply
        current = (
            replace(candidate, entry=self.snapshot.entries[candidate.entry.id]) for candidate in reply.candidates
        )
        return replace(reply, candidates=tuple(current))

    def complete(self, typed: str, limit: int) -> list[Entry]:
        """Return the live entries whose questions go on from what was typed."""
        return [self.snapshot.entries[entry.id] for entry in self.index.completer.complete(typed, limit, self._hidden)]

    def _may_find(self, indexed: Entry, current: Entry | None) -> bool:
        if current is None or not current.is_live(self.day):
            return False
        return current is indexed or (
            set(indexed.wordings) <= set(current.wordings) and indexed.counter_examples == current.counter_examples
        )
