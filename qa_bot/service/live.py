"""A bot in this process's memory, kept level with the database."""

import threading
import time

from qa_bot.cohort import go_last
from qa_bot.service.snapshot import Index, MakeRanker, Snapshot, View
from qa_bot.store.store import Store

SMALL = 5000  # wordings that are indexed while the request waits: about half a second


def is_large(snapshot: Snapshot) -> bool:
    """Whether a change to it is indexed in the background."""
    return snapshot.wordings > SMALL


class LiveBot:
    """Every call checks the bot's stamp, so what it returns is never older than the call."""

    def __init__(self, store: Store, name: str, make_ranker: MakeRanker) -> None:
        self._store, self._name, self._make_ranker = store, name, make_ranker
        self._snapshot: Snapshot | None = None
        self._index: Index | None = None
        self._view: View | None = None
        self._reading, self._indexing = threading.Lock(), threading.Lock()
        self._rebuild: threading.Thread | None = None
        self._began = 0.0

    def snapshot(self) -> Snapshot:
        """Return the current version, reading only what has changed."""
        stamp = self._store.bots.stamp(self._name)
        if (known := self._snapshot) and known.bot.stamp == stamp:
            return known
        go_last()
        with self._reading:
            known = self._snapshot
            if not known or known.bot.stamp != stamp:
                bot, differing = self._store.history.since(known.bot if known else None, self._name)
                self._snapshot = known = (known or Snapshot(bot, {})).updated(bot, differing)
            return known

    def view(self) -> View:
        """Return the current version with the best index to be had now."""
        snapshot, index, view = self.snapshot(), self._index, self._view
        if not index or not index.is_of(snapshot):
            snapshot, index = self._reindex(snapshot)
        day = snapshot.bot.settings.today()
        if not view or view.snapshot is not snapshot or view.index is not index or view.day != day:
            self._view = view = View(snapshot, index, day)
        return view

    def awaited_view(self, patience: float) -> View:
        """Return the view after waiting for its index, until its rebuild is `patience` seconds old at most."""
        view = self.view()  # if there is anything to wait for, this lets the rest of a cohort go first
        if view.is_current or not self._rebuild:
            return view
        self._rebuild.join(max(0, self._began + patience - time.monotonic()))
        return self.view()

    def _reindex(self, snapshot: Snapshot) -> tuple[Snapshot, Index]:
        go_last()
        with self._indexing:
            snapshot, index = self._snapshot or snapshot, self._index  # either may have moved on during the wait
            if index and index.is_of(snapshot):
                return snapshot, index
            if not index or index.snapshot.bot.origin != snapshot.bot.origin or not is_large(snapshot):
                self._index = index = Index(snapshot, self._make_ranker)
            elif not (self._rebuild and self._rebuild.is_alive()):
                rebuild = threading.Thread(target=self._replace_index, args=(index, snapshot), daemon=True)
                rebuild.start()
                self._rebuild, self._began = rebuild, time.monotonic()
            return snapshot, index

    def _replace_index(self, old: Index, snapshot: Snapshot) -> None:
        new = Index(snapshot, self._make_ranker)
        new.completer  # noqa: B018 - built here, so that no visitor waits for it
        with self._indexing:
            if self._index is old:
                self._index = new
