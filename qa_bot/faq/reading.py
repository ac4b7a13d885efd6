"""What reading a FAQ file gives."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Self

from qa_bot.errors import UserError
from qa_bot.faq.entry import Entry
from qa_bot.faq.limits import MAX_ROWS

ORIGIN_PREFIX = "qa-bot:"  # starts the mark that every row of an export carries


def excerpt(text: str, length: int = 60) -> str:
    """Return the start of a text, on one line, to show in a message."""
    start = " ".join(text[: length * 4].encode(errors="replace").decode().replace("\0", "").split())
    return start if len(start) <= length else start[:length] + "…"


@dataclass(frozen=True, slots=True)
class Remark:
    """Something to tell the owner about one place in the file."""

    place: str
    reason: str
    text: str = ""


@dataclass(frozen=True, slots=True)
class Column:
    """A column of a table, or a key of a record, and the field (a key of FIELDS) that it was taken for."""

    key: str
    field: str
    examples: tuple[str, ...]


class FaqError(UserError):
    """A file cannot be read or written. If `columns` is not empty, choosing among them may mend that."""

    def __init__(self, message: str, columns: Iterable[Column] = ()) -> None:
        super().__init__(message)
        self.columns = tuple(columns)

    @classmethod
    def too_large(cls, what: str) -> Self:
        """The refusal of a file that is past a limit."""
        return cls(f"{what}。请删去无关的内容，或拆成几个文件分别导入。")

    @classmethod
    def too_many_rows(cls) -> Self:
        """The same refusal, whichever reader is the first to count them."""
        return cls.too_large(f"文件里的记录超过了 {MAX_ROWS:,} 行的上限")


@dataclass(slots=True)
class Draft:
    """An entry as the file gives it: perhaps incomplete, and silent where a cell is blank."""

    place: str
    wordings: list[str] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    counter_examples: list[str] = field(default_factory=list)
    related: list[str] = field(default_factory=list)  # the file's ids, or questions
    id: str = ""
    category: str = ""
    enabled: bool | None = None
    valid_from: date | None = None
    valid_until: date | None = None
    origin: str = ""  # the bot that exported this row, whose text is then taken to the letter


@dataclass(slots=True)
class Findings:
    """What the readers have found so far, and the owner's choice of columns."""

    choices: dict[str, str] = field(default_factory=dict)
    drafts: list[Draft] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    columns: dict[str, Column] = field(default_factory=dict)
    guesses: dict[str, str] = field(default_factory=dict)  # each column's field before the owner's choice

    def skip(self, place: str, reason: str, text: str = "") -> None:
        """Record something that is not imported."""
        self.skipped.append(Remark(place, reason, excerpt(text)))

    def note(self, place: str, reason: str, text: str = "") -> None:
        """Record something that is imported in a way that the owner may not expect."""
        self.notes.append(Remark(place, reason, excerpt(text)))


@dataclass(frozen=True, slots=True)
class Reading:
    """The entries of a file, and an account of everything else in it."""

    entries: tuple[Entry, ...]
    skipped: tuple[Remark, ...]
    notes: tuple[Remark, ...]
    columns: tuple[Column, ...]
    drafts: tuple[Draft, ...] = field(repr=False)  # one for each entry: a merge needs to know what was left unsaid
