"""The store's parts, on one database."""

from collections.abc import Callable, Sequence
from pathlib import Path

from sqlalchemy import select

from qa_bot.faq.entry import Entry
from qa_bot.store.bot_settings import BotSettings
from qa_bot.store.bots import DEFAULT_BOT, Bots, create_bot
from qa_bot.store.database import Database
from qa_bot.store.dismissals import Dismissals
from qa_bot.store.editing import Edit
from qa_bot.store.entries import Entries
from qa_bot.store.history import History
from qa_bot.store.images import Images
from qa_bot.store.keys import Keys
from qa_bot.store.login import Login
from qa_bot.store.migrations import migrate
from qa_bot.store.questions import Questions
from qa_bot.store.questions_missed import Misses
from qa_bot.store.questions_traffic import Traffic
from qa_bot.store.tables import bots
from qa_bot.store.test_set import Cases
from qa_bot.store.uploads import Uploads


class Store:
    """Opening one creates or upgrades its tables. It may be used from many threads and processes at once."""

    def __init__(self, address: str | Path) -> None:
        self.database = Database(address)
        migrate(self.database)
        self.bots = Bots(self.database)
        self.entries = Entries(self.database)
        self.history = History(self.database)
        self.uploads = Uploads(self.database)
        self.images = Images(self.database)
        self.keys = Keys(self.database)
        self.login = Login(self.database)
        self.questions = Questions(self.database)
        self.misses = Misses(self.database)
        self.traffic = Traffic(self.database)
        self.dismissals = Dismissals(self.database)
        self.cases = Cases(self.database)

    def seed(self, samples: Callable[[], Sequence[Entry]]) -> None:
        """Give a new database its first bot, with the sample entries."""
        if self.bots.all():  # without the lock, which a large import may be holding
            return
        with self.database.exclusive() as connection:
            if not connection.scalar(select(bots.c.id)):
                entries = samples()
                edit = Edit(connection, create_bot(connection, DEFAULT_BOT, BotSettings()))
                edit.save("system", "示例问答", entries, samples={entry.id for entry in entries})
