"""The figures of a period, for a page and for a workbook."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from datetime import date, timedelta
from typing import Self

from qa_bot.faq import write_sheets
from qa_bot.store.questions_traffic import Day, Use


@dataclass(frozen=True, slots=True)
class Dashboard:
    """Every day of a period, quiet ones too, and the entries that were read in it and still exist."""

    days: list[Day]
    most_asked: list[Use]
    questions: Mapping[str, str]  # by entry id

    @classmethod
    def of(
        cls, first: date, last: date, days: Sequence[Day], uses: Sequence[Use], questions: Mapping[str, str]
    ) -> Self:
        known = {day.day: day for day in days}
        dates = (first + timedelta(days=offset) for offset in range((last - first).days + 1))
        return cls([known.get(it, Day(it)) for it in dates], [it for it in uses if it.entry_id in questions], questions)

    @property
    def total(self) -> Day:
        """The whole period as one day."""
        _, *counts = zip(*map(astuple, self.days), strict=True)
        return Day(self.days[0].day, *map(sum, counts))

    @property
    def worst_rated(self) -> list[Use]:
        """The entries that were called no use, those that let the most visitors down first."""
        disliked = (use for use in self.most_asked if use.unhelpful)
        return sorted(disliked, key=lambda use: (-use.unhelpful, use.helpful))

    def workbook(self) -> bytes:
        """Return the figures as an Excel file."""
        daily: list[tuple[date | int, ...]] = [(day.day, day.asked, *astuple(day)[1:]) for day in self.days]
        header = ("编号", "标准问题", "回答次数", "有用", "没用")

        def listed(uses: Sequence[Use]) -> list[tuple[str | int, ...]]:
            return [header, *((it.entry_id, self.questions[it.entry_id], *astuple(it)[1:]) for it in uses)]

        return write_sheets(
            {
                "每日提问": [("日期", "提问", "直接回答", "推荐", "未命中", "有用", "没用", "转人工"), *daily],
                "热门问答": listed(self.most_asked),
                "差评问答": listed(self.worst_rated),
            }
        )
