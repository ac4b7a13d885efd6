"""What an owner can set about ranking."""

from dataclasses import dataclass
from typing import Literal

Profile = Literal["default", "paper"]

# The least confidence for a sure answer, and for a list of suggestions.
THRESHOLDS: dict[Profile, tuple[float, float]] = {"default": (0.65, 0.1), "paper": (0.7, 0.45)}


@dataclass(frozen=True, slots=True)
class Tuning:
    """A bot's profile, thresholds and vocabulary. A threshold of None is the profile's own."""

    profile: Profile = "default"
    answer_threshold: float | None = None
    suggest_threshold: float | None = None
    synonyms: tuple[tuple[str, ...], ...] = ()  # groups of interchangeable words
    antonyms: tuple[tuple[str, str], ...] = ()
    terms: tuple[str, ...] = ()  # product names and the like, which are never split

    @property
    def thresholds(self) -> tuple[float, float]:
        """The answer and suggest thresholds in force."""
        answer, suggest = THRESHOLDS[self.profile]
        return (
            answer if self.answer_threshold is None else self.answer_threshold,
            suggest if self.suggest_threshold is None else self.suggest_threshold,
        )
