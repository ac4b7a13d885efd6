"""Checking a stored bot: its health, its test set, its thresholds, and what an import would do to its answers."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache, partial

from cnsim.text import fingerprint
from qa_bot.faq import Entry
from qa_bot.learning.findings import Finding
from qa_bot.learning.health import examine
from qa_bot.learning.replay import Probe, Replay, replay
from qa_bot.learning.thresholds import Curve
from qa_bot.ranking.evaluation import Case, Outcome, run
from qa_bot.ranking.ranker import Ranker
from qa_bot.ranking.reply import Reply
from qa_bot.service.service import Service
from qa_bot.store.bots import Bot
from qa_bot.store.test_set import MAX_CASES

REPLAYED = 500  # confirmed questions, and as many recent ones
VERDICTS = 2000


@dataclass(frozen=True, slots=True)
class TestSet:
    """A bot's test questions. An orphan expects only entries that have been deleted, so it cannot be judged."""

    cases: list[Case]
    orphans: list[Case]
    questions: dict[str, str]  # of the expected entries, by id


def findings(service: Service, bot: str) -> list[Finding]:
    """Return the health check's findings, less those that the owner has dismissed."""
    found, dismissed = service.bot(bot), service.store.dismissals.all(bot, "health")
    return [it for it in _examined(service, found, found.settings.today()) if not dismissed or it.key not in dismissed]


def read_test_set(service: Service, bot: str) -> TestSet:
    """Return the test set as it stands against today's entries."""
    saved = service.store.cases.all(bot)
    entries = service.store.entries.many(bot, {id for case in saved for id in case.expected})
    questions = {entry.id: entry.question for entry in entries}
    test_set = TestSet([], [], questions)
    for case in saved:
        expected = case.expected.intersection(questions)
        (test_set.cases if expected or not case.expected else test_set.orphans).append(replace(case, expected=expected))
    return test_set


def outcomes(service: Service, bot: str, cases: Iterable[Case]) -> list[Outcome]:
    """Ask test questions as a visitor would, but without logging them."""
    return run(cases, _current(service, bot))


def curve(service: Service, bot: str) -> Curve:
    """Judge the test set and the visitors' verdicts. A stored wording always finds itself, so it proves nothing."""
    found, entries = service.bot(bot), service.store.entries.all(bot)
    eager = replace(found.settings.tuning, answer_threshold=0, suggest_threshold=0)
    ask = _asker(service.ranker(bot).retuned(eager), found)
    seen = {fingerprint(text) for entry in entries for text in (*entry.wordings, *entry.counter_examples)}
    ids = {entry.id for entry in entries}
    examples: list[tuple[Case, str | None]] = [(case, None) for case in read_test_set(service, bot).cases]
    for verdict in service.store.traffic.verdicts(bot, VERDICTS):
        if verdict.confirmed_id in ids:
            examples.append((Case(verdict.text, frozenset([verdict.confirmed_id])), None))
        elif verdict.rejected_id:
            examples.append((Case(verdict.text, frozenset()), verdict.rejected_id))
    judged = []
    for case, rejected_id in examples:
        if (key := fingerprint(case.query)) not in seen:
            seen.add(key)
            reply = ask(case.query)
            # A complaint says that one entry is wrong, and nothing about another that may come first by now.
            if not rejected_id or rejected_id in (first.entry.id for first in reply.candidates[:1]):
                judged.append(Outcome(case, reply))
    return Curve(judged)


def replayed(service: Service, bot: str, entries: Collection[Entry]) -> Replay:
    """Return how the test set, the confirmed questions and the recent ones would fare with these entries."""
    found, traffic = service.bot(bot), service.store.traffic
    recent = dict(traffic.recent(bot, REPLAYED))
    confirmed = [(it.text, it.confirmed_id) for it in traffic.verdicts(bot, VERDICTS) if it.confirmed_id][:REPLAYED]
    probes = [
        *(Probe(it.query, "test", it.expected, recent.get(it.query, 0)) for it in read_test_set(service, bot).cases),
        *(Probe(text, "confirmed", frozenset([id]), recent.get(text, 0)) for text, id in confirmed),
        *(Probe(text, "recent", None, times) for text, times in recent.items()),
    ]
    if not probes:
        return Replay(0, [])
    after = service.ranker_for([entry for entry in entries if entry.enabled], found.settings.tuning)
    return replay(probes, _current(service, bot), _asker(after, found))


def _asker(ranker: Ranker, bot: Bot) -> Callable[[str], Reply]:
    today = bot.settings.today()
    hidden = frozenset(entry.id for entry in ranker.index.entries if not entry.is_live(today))
    return partial(ranker.ask, hidden=hidden, explain=False)


def _current(service: Service, bot: str) -> Callable[[str], Reply]:
    found = service.bot(bot)
    service.await_index(bot)  # so that no reply from an older one is remembered
    return _remembering(service, found, found.settings.today())


@lru_cache(maxsize=1)  # the same questions are asked for each page of the test set, and each preview of a file
def _remembering(service: Service, bot: Bot, _today: date) -> Callable[[str], Reply]:
    return lru_cache(maxsize=MAX_CASES + 2 * REPLAYED)(partial(service.ask, bot.name, explain=False))


@lru_cache(maxsize=2)  # a large FAQ takes many seconds, and the owner pages through the findings
def _examined(service: Service, bot: Bot, today: date) -> list[Finding]:
    return examine(service.store.entries.all(bot.name), service.similarity, bot.settings.tuning, today)
