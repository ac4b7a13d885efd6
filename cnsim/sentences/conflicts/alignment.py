"""Which words of two sentences say the same, and how much of the sentences that covers."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from cnsim.sentences.conflicts.wording import Wording
from cnsim.sentences.negators import UNDOING, denied_part

SAME = 0.92  # a word score from which two words name one thing: only equal words and synonyms reach it
ALIKE = 0.5  # and one from which they can stand for each other in a rewording
_SHORT = 5  # content words


class Conflict(NamedTuple):
    """What the first sentence says where the second says something else."""

    kind: Literal["opposite", "negation", "number", "role", "name", "counter-example"]
    a: str
    b: str


class Antonyms(Protocol):
    def of(self, word: str) -> frozenset[str]: ...

    def converse(self, a: str, b: str) -> bool: ...


class Side:
    """One sentence, seen against the other. `partners` gives a word's place there, and their score."""

    __slots__ = ("other", "partners", "wording")

    def __init__(self, wording: Wording, other: Wording, partners: dict[int, tuple[int, float]]) -> None:
        self.wording, self.other, self.partners = wording, other, partners

    def partner(self, at: int, least: float = SAME) -> int | None:
        """Return the place of the same word in the other sentence, or of one that scores at least `least`."""
        there, score = self.partners.get(at, (0, 0.0))
        return there if score >= 1 else self.other.places.get(self.wording.words[at], there if score >= least else None)

    def unmatched(self, least: float = SAME) -> dict[int, str]:
        """Return the content words that the other sentence has nothing for, by place."""
        return {at: word for at, word in self.wording.content.items() if self.partner(at, least) is None}

    def context(self, at: int) -> list[bool]:
        """Tell for each other content word of a word's clause whether the other sentence has it, however it is cut."""
        content, text = self.wording.content, "".join(self.other.words)
        return [
            self.partner(there, ALIKE) is not None or _is_spelt_in(content[there], text)
            for there in self.wording.clauses[at]
            if there != at and there in content and content[there] not in UNDOING and denied_part(content[there]) != ""
        ]

    def has_same_neighbour(self, at: int, there: int) -> bool:
        """Whether two words follow the same word, or come before it."""
        return any(
            0 <= at + step < len(self.wording.words) and self.partner(at + step, ALIKE) == there + step
            for step in (-1, 1)
        )


def _is_spelt_in(word: str, text: str) -> bool:
    return word[:4] in text if word.isascii() else 2 * sum(map(text.__contains__, word)) >= len(word)


def align(a: Wording, b: Wording, pairs: Sequence[tuple[int, int, float]]) -> tuple[Side, Side]:
    return Side(a, b, {i: (j, score) for i, j, score in pairs}), Side(b, a, {j: (i, score) for i, j, score in pairs})


def otherwise_alike(a: Side, b: Side, i: int, j: int, least: float = 0.5, slack: int = 2) -> bool:
    """Whether the clauses of two words match apart from them. If they do not, the difference is incidental.

    Short sentences have no room for anything incidental, so there `slack` words may differ besides.
    """
    matched = a.context(i) + b.context(j)
    short = max(len(a.wording.content), len(b.wording.content)) <= _SHORT
    return sum(matched) >= least * (len(matched) - slack * short)
