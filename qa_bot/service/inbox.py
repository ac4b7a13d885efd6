"""A stored bot's inbox: opening it, and what the owner does with its questions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from qa_bot.learning.inbox import NEAREST, Group, Inbox
from qa_bot.learning.teaching import with_counter_examples, with_similar
from qa_bot.ranking.evaluation import Case
from qa_bot.service.service import Service
from qa_bot.store.errors import InvalidError
from qa_bot.store.paging import Page, page_of

GROUPED = 2000  # wordings at a time, so that the page opens as quickly on any log. The rest move up as these go.


@dataclass(frozen=True, slots=True)
class Opened:
    """A page of groups, and the number of rare and old wordings that are not in any group yet."""

    page: Page[Group]
    later: int


def open_inbox(service: Service, bot: str, page: int = 1, per_page: int = 10) -> Opened:
    """Return a page, or the last one. Questions found to have an answer by now leave the inbox."""
    misses, waiting = service.store.misses.waiting(bot, GROUPED)
    ask = partial(service.ask, bot, top=NEAREST, explain=False)
    inbox = Inbox(misses, service.similarity, service.bot(bot).settings.tuning, ask)
    groups = inbox.take(max(page, 1) * per_page)
    if inbox.answered:
        service.store.misses.settle(bot, [miss.key for miss in inbox.answered])
    return Opened(page_of(groups, page, per_page, later=len(inbox)), waiting - len(misses))


def wordings(service: Service, bot: str, keys: Sequence[str]) -> list[str]:
    """Return the questions that the owner ticked."""
    if texts := service.store.misses.texts(bot, keys):
        return texts
    raise InvalidError("没有选中任何问题，或者它们已经过了保存期限。请返回上一页，勾选后再试。")


def add_similar(service: Service, bot: str, keys: Sequence[str], entry_id: str) -> int:
    """Make questions similar questions of an entry, and return how many they are."""
    entry, texts = service.store.entries.get(bot, entry_id).entry, wordings(service, bot, keys)
    service.store.entries.change(
        bot, [entry.id], partial(with_similar, questions=texts), f"为“{entry.question}”添加相似问"
    )
    service.store.misses.settle(bot, keys)
    return len(texts)


def add_counter_examples(service: Service, bot: str, keys: Sequence[str], entry_id: str) -> int:
    """Keep an entry from answering questions. They stay in the inbox, since they still want an answer."""
    entry, texts = service.store.entries.get(bot, entry_id).entry, wordings(service, bot, keys)
    edit = partial(with_counter_examples, questions=texts)
    service.store.entries.change(bot, [entry.id], edit, f"为“{entry.question}”添加反例")
    return len(texts)


def add_tests(service: Service, bot: str, keys: Sequence[str], entry_id: str | None) -> int:
    """Put questions in the test set. With no entry they are to get no answer, and so are no misses any more."""
    expected = frozenset([service.store.entries.get(bot, entry_id).entry.id] if entry_id else [])
    count = service.store.cases.save(bot, [Case(text, expected) for text in wordings(service, bot, keys)])
    if not expected:
        service.store.dismissals.add(bot, "inbox", keys)
    return count
