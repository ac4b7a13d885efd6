"""The service: one `ask` for everybody."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, Literal

from qa_bot.faq import Entry, write_faq
from qa_bot.models import load_encoder, load_similarity
from qa_bot.ranking.reply import Reply
from qa_bot.ranking.tuning import Profile, Tuning
from qa_bot.service.imports import Imports, sample_entries
from qa_bot.service.journal import Journal
from qa_bot.service.live import LiveBot, is_large
from qa_bot.service.snapshot import Filter
from qa_bot.settings import Settings
from qa_bot.store.bots import Bot
from qa_bot.store.entries import no_such_entry
from qa_bot.store.store import Store

if TYPE_CHECKING:  # SciPy takes half a second to import, and storing a FAQ needs none of it
    from cnsim import Similarity
    from qa_bot.ranking.ranker import Ranker

# Seconds from the start of a rebuild in the background for which it is waited for.
VISITORS_PATIENCE = 3
OWNERS_PATIENCE = 90


class Service:
    """Opens the database, and gives a new one the sample FAQ. It may be used from many threads at once.

    Its own methods are what visitors may see: entries that are off or out of date are never among their results.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = Store(settings.database)
        self.store.seed(sample_entries)
        self.imports = Imports(self.store, self.await_index)
        self.journal = Journal(self.store.questions.record)
        self.encoder = load_encoder(settings)
        self._bots: dict[str, LiveBot] = {}

    @cached_property
    def similarity(self) -> "Similarity":
        """The language data, loaded on first use: importing and exporting need none."""
        return load_similarity(self.settings)

    def ask(
        self,
        bot: str,
        question: str,
        top: int = 3,
        explain: bool = True,
        profile: Profile | None = None,
        only: Filter | None = None,
        public: bool = False,
    ) -> Reply:
        """Answer from the bot's current version. Logging the question is up to the caller.

        A `public` reply has no breakdown if the owner has turned that off.
        """
        live = self._live(bot)
        view = live.view()
        explain = explain and (view.snapshot.bot.settings.show_breakdown or not public)
        reply = view.ask(question, top, explain, profile, only)
        if reply.status == "answer" or view.is_current:
            return reply
        later = live.awaited_view(VISITORS_PATIENCE)  # the answer may be among the entries that are being indexed
        return reply if later is view else later.ask(question, top, explain, profile, only)

    def complete(self, bot: str, typed: str, limit: int = 5) -> list[Entry]:
        """Return entries whose questions go on from what was typed."""
        return self._live(bot).view().complete(typed, limit)

    def bot(self, bot: str) -> Bot:
        """Return the bot as it is now, cheaply."""
        return self._live(bot).snapshot().bot

    def entry(self, bot: str, id: str) -> Entry:
        """Return one entry."""
        for entry in self._visible(bot, [id], limit=1):
            return entry
        raise no_such_entry()

    def related(self, bot: str, entry: Entry) -> list[Entry]:
        """Return the entries to offer after this one."""
        return self._visible(bot, entry.related, limit=None) if entry.related else []

    def popular(self, bot: str, limit: int = 5) -> list[Entry]:
        """Return the entries most asked for, made up with the first ones while there are too few."""
        asked = self.store.traffic.most_asked(bot)
        others = (id for id in self._live(bot).snapshot().entries if id not in asked)
        return self._visible(bot, chain(asked, others), limit)

    def export(self, bot: str, format: Literal["xlsx", "jsonl"]) -> bytes:
        """Return the whole FAQ as a file that imports to the same FAQ."""
        found, stored = self.store.entries.read(bot)
        # A link to a deleted entry is kept in the store, for a rollback, but would mean nothing in a file.
        entries = [
            replace(entry, related=tuple(id for id in entry.related if id in stored)) if entry.related else entry
            for entry in (item.entry for item in stored.values())
        ]
        return write_faq(entries, format, found.origin)

    def ranker(self, bot: str) -> "Ranker":
        """Return the ranker of the bot's enabled entries, those out of date too."""
        return self._live(bot).awaited_view(OWNERS_PATIENCE).ranker

    def ranker_for(self, entries: Collection[Entry], tuning: Tuning) -> "Ranker":
        """Index any entries with this service's models."""
        from qa_bot.ranking.ranker import Ranker

        return Ranker(list(entries), self.similarity, tuning=tuning, encoder=self.encoder)

    def await_index(self, bot: str) -> None:
        """Wait until every entry can be found. A large FAQ is indexed in the background after a change."""
        self._live(bot).awaited_view(OWNERS_PATIENCE).index.completer  # noqa: B018 - built on first use

    def is_large(self, bot: str) -> bool:
        """Whether the bot's FAQ is indexed in the background, so that a new wording is not found at once."""
        return is_large(self._live(bot).snapshot())

    def warm_up(self) -> None:
        """Bring every bot's index up to date, so that no visitor has to wait for it, and forget deleted bots."""
        names = {bot.name for bot in self.store.bots.all()}
        for name in self._bots.keys() - names:
            self._bots.pop(name, None)
        for name in names:
            self.await_index(name)

    def close(self) -> None:
        """Write out the question log and let go of the database. The next use takes it up again."""
        self.journal.flush()
        self.store.database.close()

    def _live(self, bot: str) -> LiveBot:
        if live := self._bots.get(bot):
            return live
        self.store.bots.stamp(bot)  # raises for a made-up name, which so takes no memory
        return self._bots.setdefault(bot, LiveBot(self.store, bot, self.ranker_for))

    def _visible(self, bot: str, ids: Iterable[str], limit: int | None) -> list[Entry]:
        snapshot = self._live(bot).snapshot()
        today = snapshot.bot.settings.today()
        return list(
            islice((entry for entry in map(snapshot.entries.get, ids) if entry and entry.is_live(today)), limit)
        )
