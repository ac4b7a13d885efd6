"""What the bot says to a question: the same on the page, in the API and on the command line."""

from dataclasses import dataclass
from typing import Any, Literal

from qa_bot.faq.entry import Entry

Status = Literal["answer", "suggest", "none"]


@dataclass(frozen=True, slots=True)
class Candidate:
    """An entry that may answer the question."""

    entry: Entry
    matched: str  # the wording that came closest
    confidence: float
    breakdown: dict[str, Any] | None = None
    exact: bool = False  # that wording has the question's very words

    def as_dict(self) -> dict[str, Any]:
        """Return the candidate as JSON data."""
        return {
            "id": self.entry.id,
            "question": self.entry.question,
            "matched": self.matched,
            "answer": self.entry.answer,
            "confidence": self.confidence,
            "breakdown": self.breakdown,
        }


@dataclass(frozen=True, slots=True)
class Reply:
    """A decision, and the candidates behind it, best first."""

    status: Status
    candidates: tuple[Candidate, ...] = ()

    @property
    def confidence(self) -> float:
        """The first candidate's confidence, or 0 with none."""
        return self.candidates[0].confidence if self.candidates else 0.0

    def as_dict(self) -> dict[str, Any]:
        """Return the reply as JSON data."""
        return {
            "status": self.status,
            "confidence": self.confidence,
            "answer": self.candidates[0].entry.answer if self.status == "answer" else None,
            "candidates": [candidate.as_dict() for candidate in self.candidates],
        }
