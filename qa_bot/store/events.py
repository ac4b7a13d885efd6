"""What visitors do, on its way to the question log."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

Reaction = Literal["chose", "none_of_these", "helpful", "unhelpful", "handoff"]


@dataclass(frozen=True, slots=True)
class Asked:
    """A question, not yet masked, and its outcome."""

    bot: str
    ask_id: str
    at: datetime
    question: str
    status: str
    confidence: float
    entry_id: str | None  # of the first candidate


@dataclass(frozen=True, slots=True)
class Reacted:
    """A click on a reply. It may reach the log before its question does, through another worker."""

    bot: str
    ask_id: str
    at: datetime
    kind: Reaction
    entry_id: str | None


Event = Asked | Reacted
