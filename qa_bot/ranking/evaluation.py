"""How well a bot does on questions whose right entries are known."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from qa_bot.ranking.reply import Reply

Figures = dict[str, float | None]
FIGURES = ("top-1", "AP", "precision", "answered", "false")  # all but `false` are better when higher


@dataclass(frozen=True, slots=True)
class Case:
    """A test question, and the ids of the entries that answer it: none if the FAQ has no answer."""

    query: str
    expected: frozenset[str]
    kind: str = ""


@dataclass(frozen=True, slots=True)
class Outcome:
    """What the bot said to a test question."""

    case: Case
    reply: Reply

    @property
    def first_is_right(self) -> bool:
        return bool(self.reply.candidates) and self.reply.candidates[0].entry.id in self.case.expected

    @property
    def sure(self) -> bool:
        return self.reply.status == "answer"

    @property
    def wrong(self) -> bool:
        """Whether the wrong entry came first, or a question with no answer got one."""
        return not self.first_is_right if self.case.expected else self.sure


def run(cases: Iterable[Case], ask: Callable[[str], Reply]) -> list[Outcome]:
    return [Outcome(case, ask(case.query)) for case in cases]


def figures(outcomes: Sequence[Outcome]) -> Figures:
    """Return FIGURES in percent, as docs/benchmarks.md defines them. One that counts no question is None."""
    answerable = sum(bool(outcome.case.expected) for outcome in outcomes)
    right = [outcome.first_is_right for outcome in sorted(outcomes, key=lambda outcome: -outcome.reply.confidence)]
    precisions = [hits / rank for rank, hits in enumerate(accumulate(map(int, right)), 1) if right[rank - 1]]
    sure = [outcome for outcome in outcomes if outcome.sure]
    sure_and_right = sum(outcome.first_is_right for outcome in sure)
    return {
        "top-1": _percent(sum(right), answerable),
        "AP": _percent(sum(precisions), answerable),
        "precision": _percent(sure_and_right, len(sure)),
        "answered": _percent(sure_and_right, answerable),
        "false": _percent(sum(not outcome.case.expected for outcome in sure), len(outcomes) - answerable),
    }


def worsened(before: Figures, after: Figures, tolerance: float) -> list[str]:
    """Return the names of the figures that got worse by more than `tolerance` points."""
    pairs = {name: (before.get(name), after[name]) for name in FIGURES}
    return [
        name
        for name, (old, new) in pairs.items()
        if old is not None and new is not None and (new - old if name == "false" else old - new) > tolerance + 1e-6
    ]


def _percent(part: float, whole: int) -> float | None:
    return 100 * part / whole if whole else None
