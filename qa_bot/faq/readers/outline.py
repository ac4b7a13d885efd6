"""Which lines of an unmarked text are its questions, judged by their shape: a heading, bold, a number, or a 问号."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from qa_bot.faq.cells import asks
from qa_bot.faq.readers.markers import ANSWER, INLINE_ANSWER, SECTION

Line = tuple[str, str]  # its place, and its text

_NUMBERINGS = {
    "一、": r"[一二三四五六七八九十百]{1,5}[、.．]|第[一二三四五六七八九十百\d]{1,5}(?:部分|[条问题章])[、.．:： ]?",
    "1.1": r"\d{1,3}(?:\.\d{1,3})+[、.． ]",
    "1.": r"\d{1,6}[.．](?!\d)|\d{1,6}[.．](?=\d{3})",
    "1、": r"\d{1,6}[、:：](?!\d\d\D)",
    "(一)": r"[(（][一二三四五六七八九十]{1,3}[)）]",
    "(1)": r"[(（\[【]?\d{1,6}[)）\]】]|[①-⑳]",
    "•": r"[-*] |[•·●■◆▶★]",
}
_NUMBER = re.compile("|".join(f"({pattern})" for pattern in _NUMBERINGS.values()))
_SHAPES = list(_NUMBERINGS)
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_BOLD = re.compile(r"\*\*([^*]+)\*\*[:：?？]?")
_ASKED_AND_ANSWERED = re.compile(r"([^?？。]{2,100}[?？])[\s:：—-]*(\S.*)")


class _Head(NamedTuple):
    """A line that may start an entry."""

    index: int
    shape: str
    title: str
    rest: str  # an answer on the same line
    number: int


def section_title(text: str) -> str:
    """Return the title of a line that looks like a section's heading and not like a question."""
    text = text.strip()
    if len(text) > 40 or asks(text):
        return ""
    if heading := _HEADING.fullmatch(text) or _BOLD.fullmatch(text):
        text = heading.groups()[-1].strip("*")
    section = SECTION.match(text)
    return section["title"] if section else text if heading else ""


def _head(index: int, text: str) -> _Head | None:
    shape, title, rest, value = "", text.strip(), "", 0
    if heading := _HEADING.fullmatch(title):
        shape, title = heading[1], heading[2].rstrip(" #").strip("*")
    elif _BOLD.fullmatch(title):
        shape, title = "**", title.replace("**", "")
    if number := _NUMBER.match(title):
        shape = shape if heading else shape + _SHAPES[(number.lastindex or 1) - 1]
        value, title = int("".join(re.findall(r"\d+", number[0])[-1:]) or 0), title[number.end() :].strip()
    if inline := INLINE_ANSWER.search(title):
        title, rest = title[: inline.start()].strip(), title[inline.start() :]
    elif (
        not heading
        and (both := _ASKED_AND_ANSWERED.fullmatch(title))
        and not _ends_asking(title)
        and both[2].strip('*”"）)')
    ):
        shape, title, rest = shape + "?…", both[1], both[2].removeprefix("**")
    if not shape and (
        _ends_asking(title) or (len(title) <= 30 and asks(title) and not re.search("[，。！,.!]", title))
    ):
        shape = "?"
    return _Head(index, shape, title, rest, value) if shape and 0 < len(title) <= 200 else None


def _ends_asking(text: str) -> bool:
    return text.rstrip("*").endswith(("?", "？"))


def find_questions(lines: Sequence[Line]) -> tuple[dict[int, tuple[str, str]], dict[int, str]]:
    """Return, by line, the questions (each with any answer on its line) and the titles of the sections."""
    shapes: dict[str, list[_Head]] = defaultdict(list)
    filled, fenced = [], False
    for index, (_, text) in enumerate(lines):
        fenced ^= text.lstrip().startswith("```")
        if text.strip():
            filled.append(index)
            if not fenced and (head := _head(index, text)):
                shapes[head.shape].append(head)
    following = dict(zip(filled, filled[1:], strict=False))
    # The line before an answer's mark is a question, whatever it looks like.
    marked = {index for index, after in following.items() if ANSWER.match(lines[after][1])}
    marked -= {index for index in marked if ANSWER.match(lines[index][1])}

    def asked(head: _Head) -> bool:
        return head.index in marked or bool(head.rest) or asks(head.title)

    def merit(shape: str) -> float:
        """How many entries this shape would give; one that asks counts for more, as does a heading."""
        heads = shapes[shape]
        starts = {head.index for head in heads} | {
            head.index for other in _above(shape, shapes) for head in shapes[other]
        }
        answered = [head for head in heads if head.rest or following.get(head.index, head.index) not in starts]
        plain = 0.2 if shape[0] in "#*一" else 0.05
        weight = 3 if shape[0] == "#" else 0.6 if "?" in shape else 1.5
        return weight * sum(1 if asked(head) else plain for head in answered)

    best = max(shapes, key=merit, default="")
    heads = _in_sequence(shapes.get(best, []), marked) if best[-1:] in (".", "、", ")") else shapes.get(best, [])
    # A list of questions has its odd ones out: one answered on its own line, one numbered with another mark.
    kin = {best + "?…", best.removesuffix("?…"), {"1.": "1、", "1、": "1."}.get(best, best)} - {best}
    heads = heads + [head for shape in kin for head in shapes.get(shape, []) if _ends_asking(head.title)]
    heads += [
        head
        for shape in _above(best, shapes)
        for head in shapes[shape]
        if asked(head) and _has_body(head, following, heads)
    ]
    if not _is_faq(heads, sum(map(asked, heads)), len(filled)):
        heads = []
    questions = {head.index: (head.title, head.rest) for head in heads}
    for index in marked - questions.keys():
        head = _head(index, lines[index][1])
        if len(marked) > len(heads) / 2:
            questions[index] = (head.title if head else lines[index][1], "")
    return questions, _sections(lines, filled, questions, best)


def _above(shape: str, shapes: dict[str, list[_Head]]) -> list[str]:
    """The headings of a higher level than this shape's."""
    return [other for other in shapes if other[0] == "#" == shape[:1] and len(other) < len(shape)]


def _has_body(head: _Head, following: dict[int, int], heads: Sequence[_Head]) -> bool:
    after = following.get(head.index)
    position = bisect_left(heads, after or 0, key=lambda other: other.index)
    return after is not None and (position == len(heads) or heads[position].index != after)


def _in_sequence(heads: Sequence[_Head], marked: set[int]) -> list[_Head]:
    """Leave out the steps inside answers, which may be numbered just as the questions are."""
    kept: list[_Head] = []
    step = 0
    for head in heads:
        is_step = bool(kept) and (head.number == step + 1 or head.number != kept[-1].number + 1) and head.number > 0
        if (
            head.index in marked
            or _ends_asking(head.title)
            or not is_step
            or (asks(head.title) and "。" not in head.title)
        ):
            kept.append(head)
            step = 0
        else:
            step = head.number
    return kept


def _is_faq(heads: Sequence[_Head], asked: int, lines: int) -> bool:
    """Tell a FAQ from an article that has a heading, a list or a question here and there."""
    if not heads:
        return False
    if "?" in heads[0].shape[:1]:
        return len(heads) * 8 >= lines
    titles = len(heads) > 1 and all(len(head.title) <= 30 and "。" not in head.title for head in heads)
    return asked >= len(heads) * 0.3 or (titles and lines >= 2 * len(heads))


def _sections(
    lines: Sequence[Line], filled: Sequence[int], questions: dict[int, tuple[str, str]], shape: str
) -> dict[int, str]:
    """Headings above the questions' level, and heading-like lines right before a question, name categories."""
    sections = {}
    for position, index in enumerate(filled[:-1]):
        text = lines[index][1].strip()
        if index in questions or not (title := section_title(text)):
            continue
        level = len(text) - len(text.lstrip("#"))
        before = filled[position - 1] if position else None
        answer_so_far = before in questions and not questions[before or 0][1]
        if level and (shape[:1] != "#" or level < len(shape)) and not answer_so_far:
            sections[index] = title
        elif not level and shape[:1] != "#" and filled[position + 1] in questions and not answer_so_far:
            if before is None or before != index - 1 or not section_title(lines[before][1]):
                sections[index] = title
    # One heading over the whole text is its title, not a category.
    if sections and (first := next(iter(sections))) == filled[0] and lines[first][1].startswith("# "):
        if not any(lines[index][1].startswith("# ") for index in sections if index != first):
            sections[first] = ""
    return sections
