"""What each answer threshold would do to questions whose right entries are known."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from qa_bot.ranking.evaluation import Outcome

LEAST_EXAMPLES = 50
LEAST_MISTAKES = 10  # without mistakes to keep out, any threshold would look perfect
LEAST_ANSWERS = 20  # a precision over fewer says nothing


@dataclass(frozen=True, slots=True)
class Point:
    """At one threshold: the sure answers given, and the right ones among them."""

    threshold: float
    answers: int
    right: int
    examples: int

    @property
    def answered(self) -> float:
        return self.answers / self.examples

    @property
    def precision(self) -> float:
        return self.right / self.answers

    @property
    def least_precision(self) -> float:
        """The precision that holds with 95% confidence: Wilson's score bound (1927), one-sided."""
        p, share = self.precision, 1.645**2 / self.answers
        return (p + share / 2 - sqrt(share * p * (1 - p) + share**2 / 4)) / (1 + share)


class Curve:
    """`outcomes` come from a ranker whose thresholds are 0, so that only a conflict keeps it from answering."""

    def __init__(self, outcomes: Sequence[Outcome]) -> None:
        self._sure = [(it.reply.confidence, it.first_is_right) for it in outcomes if it.sure]
        self.examples = len(outcomes)
        self.mistakes = sum(not right for _, right in self._sure)
        points = (self.at(step / 100) for step in range(1, 100))
        self.points = [point for point in points if point.answers >= LEAST_ANSWERS]

    @property
    def is_reliable(self) -> bool:
        """Whether there are enough examples to choose a threshold by."""
        return self.examples >= LEAST_EXAMPLES and self.mistakes >= LEAST_MISTAKES and bool(self.points)

    def at(self, threshold: float) -> Point:
        """Return what one threshold does."""
        answers = [right for confidence, right in self._sure if confidence >= threshold]
        return Point(threshold, len(answers), sum(answers), self.examples)

    def reaching(self, precision: float) -> Point | None:
        """Return the threshold that gives the most right answers at that precision, if any reaches it."""
        good = (point for point in self.points if point.precision >= precision)
        return max(good, key=lambda point: (point.right, point.threshold), default=None)
