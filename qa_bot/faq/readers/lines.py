"""Running text as lines that know their place."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from qa_bot.faq.phrasing import SECTION, asks
from qa_bot.faq.readers.markers import QUESTION

Line = tuple[str, str]  # its place, and its text

HEADING = re.compile(r"(#{2,6}+|#(?=\s))\s*(.*)")
BOLD = re.compile(r"\*\*((?:[^*]|\*(?!\*))+)\*\*[:：?？]?")
_LOOSE_MARKS = (
    re.compile(r"^\s*(?:(?:Q|问题?)\d*(?:\s+|$)|(?:客户|用户|顾客|买家|访客)[:：])"),
    re.compile(r"^\s*(?:(?:A|答案?)\d*(?:\s+|$)|(?:客服|机器人|卖家|商家)[:：])"),
)


class Start(NamedTuple):
    """The line that starts an entry."""

    question: str
    rest: str = ""  # an answer on the same line
    level: int = 7  # of its heading; 7 if it is none
    shares: bool = False  # whether it is another wording of a question on the line above


def fold(lines: Iterable[Line]) -> list[Line]:
    """Make one line of each fenced block and each list of options, so that nothing in them is taken for a mark."""
    folded: list[Line] = []
    fence = None
    for place, text in lines:
        is_fence = text.lstrip().startswith("```") and text.count("```") == 1
        if is_fence and fence is not None:
            folded[fence:] = [(folded[fence][0], "\n".join([*(inside for _, inside in folded[fence:]), text]))]
            fence = None
        elif folded and re.match(r"\s*B[:：.]", text) and re.fullmatch(r"\s*A[:：.].*", folded[-1][1]):
            folded[-1] = folded[-1][0], f"{folded[-1][1]}\n{text}"
        else:
            fence = len(folded) if is_fence else fence
            folded.append((place, text))
    return folded


def with_plain_marks(lines: list[Line]) -> list[Line]:
    """Write loose marks as 问： and 答：. "A 区" and "客服：" are marks only if they pair with the questions' marks."""
    questions, answers = (sum(1 for _, text in lines if mark.match(text)) for mark in _LOOSE_MARKS)
    if min(questions, answers) < max(2, questions * 0.8, answers * 0.8) or any(QUESTION.match(t) for _, t in lines):
        return lines
    return [(place, _LOOSE_MARKS[1].sub("答：", _LOOSE_MARKS[0].sub("问：", text))) for place, text in lines]


def section_title(text: str) -> str:
    """Return the title of a line that looks like a section's heading and not like a question."""
    text = text.strip()
    if len(text) > 40 or asks(text):
        return ""
    if heading := HEADING.fullmatch(text) or BOLD.fullmatch(text):
        text = heading.groups()[-1].strip("*")
    section = SECTION.match(text)
    return section["title"] if section else text if heading else ""


def find_sections(lines: Sequence[Line], starts: dict[int, Start]) -> dict[int, str]:
    """Return, by line, the titles that name a category: higher headings, and heading-like lines before a question."""
    filled = [index for index, (_, text) in enumerate(lines) if text.strip()]
    level = max((start.level for start in starts.values()), default=0)
    first = min(starts, default=0)
    sections: dict[int, str] = {}
    for before, index, following in zip([-1, *filled], filled, filled[1:], strict=False):
        text = lines[index][1].strip()
        if index in starts or (before in starts and not starts[before].rest) or not (title := section_title(text)):
            continue
        if heading := HEADING.fullmatch(text):
            is_section = len(heading[1]) < level
        else:  # a text that has sections opens with one; and a 二、 right under a 一、 is part of an answer
            in_list = before == index - 1 and index > first and section_title(lines[before][1])
            is_section = following in starts and (index < first or bool(sections)) and not in_list
        if is_section:
            sections[index] = title
    tops = [index for index in sections if lines[index][1].startswith("# ")]
    if len(tops) == 1 and tops[0] < first:  # one heading over the whole text is its title
        del sections[tops[0]]
    return sections
