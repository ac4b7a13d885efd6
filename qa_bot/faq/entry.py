"""One entry of a FAQ."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Entry:
    """A standard question, its answer in Markdown, and what the owner knows about it."""

    id: str
    question: str
    answer: str
    similar: tuple[str, ...] = ()
    counter_examples: tuple[str, ...] = ()  # wordings that must not get this entry
    other_answers: tuple[str, ...] = ()  # a file gave the question these too: the owner should choose
    category: str = ""
    related: tuple[str, ...] = ()  # ids of the entries to offer after this answer
    enabled: bool = True
    valid_from: date | None = None
    valid_until: date | None = None  # the last day, inclusive

    @property
    def wordings(self) -> tuple[str, ...]:
        """The standard question, then the similar ones."""
        return (self.question, *self.similar)

    def is_live(self, today: date) -> bool:
        """Whether a visitor may see this entry on that day."""
        return self.enabled and (self.valid_from or today) <= today <= (self.valid_until or today)
