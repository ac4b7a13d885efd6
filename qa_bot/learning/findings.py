"""What the health check can find."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, Literal

from qa_bot.faq.entry import Entry

Kind = Literal["conflict", "rival", "copy", "misplaced", "empty", "expired"]
TITLES: dict[Kind, str] = {
    "conflict": "同一个问题，答案不同",
    "rival": "问法几乎相同，答案不同",
    "copy": "重复的问答",
    "misplaced": "相似问更像另一条问答",
    "empty": "答案是空的",
    "expired": "已经过期",
}


@dataclass(frozen=True, slots=True)
class Finding:
    """One or two entries to look at. With `misplaced`, the first has the wording and the second should."""

    kind: Kind
    entries: tuple[Entry, ...]
    wording: str = ""

    @property
    def key(self) -> str:
        """What the finding is known by, for as long as its questions and answers stay as they are."""
        facts = [(it.id, it.question, it.answer, it.other_answers, it.valid_until) for it in self.entries]
        return blake2b(ascii((self.kind, facts, self.wording)).encode(), digest_size=8).hexdigest()

    def as_dict(self) -> dict[str, Any]:
        """Return the finding as JSON data."""
        entries = [
            {"id": it.id, "question": it.question, "answers": [it.answer, *it.other_answers]} for it in self.entries
        ]
        return {"kind": self.kind, "wording": self.wording or None, "entries": entries}
