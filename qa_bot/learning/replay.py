"""Asking the same questions of a FAQ before and after a change."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from cnsim.text import fingerprint
from qa_bot.faq.entry import Entry
from qa_bot.ranking.reply import Reply

Effect = Literal["lost", "switched", "reworded", "gained"]
EFFECTS: tuple[Effect, ...] = ("lost", "switched", "reworded", "gained")


@dataclass(frozen=True, slots=True)
class Probe:
    """A question to replay. `expected` is as in a test case, or None if nobody has said what is right."""

    query: str
    source: Literal["test", "confirmed", "recent"]
    expected: frozenset[str] | None = None
    times: int = 0


@dataclass(frozen=True, slots=True)
class Shift:
    """A question whose answer differs. None is no answer."""

    probe: Probe
    before: Entry | None
    after: Entry | None

    @property
    def effect(self) -> Effect:
        if not self.before or not self.after:
            return "lost" if self.before else "gained"
        return "reworded" if self.before.id == self.after.id else "switched"

    @property
    def breaks(self) -> bool:
        """Whether the question was handled as it is known that it should be, and no longer is."""
        return self._is_right(self.before) and not self._is_right(self.after)

    @property
    def mends(self) -> bool:
        return self._is_right(self.after) and not self._is_right(self.before)

    def _is_right(self, entry: Entry | None) -> bool:
        expected = self.probe.expected
        return expected is not None and (entry.id in expected if entry else not expected)


@dataclass(frozen=True, slots=True)
class Replay:
    """How many questions were asked, and those that fared differently, the worst first."""

    asked: int
    shifts: list[Shift]


def replay(probes: Iterable[Probe], before: Callable[[str], Reply], after: Callable[[str], Reply]) -> Replay:
    """Ask each distinct question of both FAQs. Of two probes with one wording, the first counts."""
    distinct: dict[str, Probe] = {}
    for probe in probes:
        distinct.setdefault(fingerprint(probe.query), probe)
    shifts = [_shift(it, before(it.query), after(it.query)) for it in distinct.values()]
    shifts = [it for it in shifts if _answer(it.before) != _answer(it.after)]
    shifts.sort(key=lambda it: (not it.breaks, EFFECTS.index(it.effect), -it.probe.times))
    return Replay(len(distinct), shifts)


def _shift(probe: Probe, before: Reply, after: Reply) -> Shift:
    """A right entry that was only suggested counts as an answer too, if it is now not even that."""
    withdrawn = None if _offered(probe, after) else _offered(probe, before)
    return Shift(probe, _sure(before) or withdrawn, _sure(after))


def _offered(probe: Probe, reply: Reply) -> Entry | None:
    right = (it.entry for it in reply.candidates if it.entry.id in (probe.expected or ()))
    return None if reply.status == "none" else next(right, None)


def _sure(reply: Reply) -> Entry | None:
    return reply.candidates[0].entry if reply.status == "answer" else None


def _answer(entry: Entry | None) -> str | None:
    return entry.answer if entry else None
