"""Which lines of an unmarked text are its questions, judged by their shape: a heading, bold, a number, or a 问号."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from qa_bot.faq.cells import CHINESE, asks, ends_asking
from qa_bot.faq.readers.lines import BOLD, HEADING, Line, Start
from qa_bot.faq.readers.markers import ANSWER, INLINE_ANSWER

_NUMBERINGS = {
    "一、": r"[一二三四五六七八九十百]{1,5}[、.．]|第[一二三四五六七八九十百\d]{1,5}(?:部分|[条问题章])[、.．:： ]?",
    "1.1": r"\d{1,3}(?:\.\d{1,3}){1,3}[、.． ]",
    "1.": r"\d{1,6}[.．](?:(?!\d)|(?=\d{3}))",
    "1、": r"\d{1,6}(?:、|[:：](?!\d))",
    "(一)": r"[(（][一二三四五六七八九十]{1,3}[)）]",
    "(1)": r"[(（\[【]?\d{1,6}[)）\]】]|[①-⑳]",
    "•": r"[-*] |[•·●■◆▶★]",
}
_NUMBER = re.compile("|".join(f"({pattern})" for pattern in _NUMBERINGS.values()))
_ALIKE = {"1.": "1、", "1、": "1."}
_ASKED_AND_ANSWERED = re.compile(r"([^?？。]{2,100}[?？])(?:\*\*)?+[\s:：—-]*+([^”\"）)\]*].*)")
_BARE, _ONE_LINE = "?", "?…"  # shapes: a question and nothing else; a question with its answer after it


class _Head(NamedTuple):
    """A line that may start an entry."""

    line: int
    shape: str  # such as "##", "**", "1." or "**1."
    title: str
    rest: str
    number: int


def _head(line: int, text: str) -> _Head | None:
    shape, title, rest, value = "", text.strip(), "", 0
    if heading := HEADING.fullmatch(title):
        shape, title = heading[1], heading[2].rstrip(" #").strip("*")
    elif BOLD.fullmatch(title):
        shape, title = "**", title.replace("**", "")
    if number := _NUMBER.match(title):
        shape += "" if heading else list(_NUMBERINGS)[(number.lastindex or 1) - 1]
        value, title = int(["0", *re.findall(r"\d+", number[0])][-1]), title[number.end() :].strip()
    if inline := INLINE_ANSWER.search(title):
        title, rest = title[: inline.start()].strip(), title[inline.start() :]
    elif not heading and not ends_asking(title) and (both := _ASKED_AND_ANSWERED.fullmatch(title)):
        shape, title, rest = shape + _ONE_LINE, both[1], both[2]
    if not shape and (
        ends_asking(title) or (len(title) <= 30 and asks(title) and not re.search("[，。！,.!：:]", title))
    ):
        shape = _BARE
    return _Head(line, shape, title, rest, value) if shape and 0 < len(title) <= 200 and "\n" not in title else None


class _Outline:
    """A text's lines, grouped by shape."""

    def __init__(self, lines: Sequence[Line]) -> None:
        filled = [index for index, (_, text) in enumerate(lines) if text.strip()]
        self.length = len(filled)
        self.following = dict(pairwise(filled))
        self.shapes: dict[str, list[_Head]] = defaultdict(list)
        answers = {index for index in filled if ANSWER.match(lines[index][1])}
        for index in filled:
            if index not in answers and not lines[index][1].startswith("|") and (head := _head(index, lines[index][1])):
                self.shapes[head.shape].append(head)
        # The line before an answer's mark is a question, whatever it looks like.
        self.marked = {index for index, after in self.following.items() if after in answers} - answers

    def asked(self, head: _Head) -> bool:
        return head.line in self.marked or bool(head.rest) or asks(head.title)

    def higher(self, shape: str) -> list[_Head]:
        """The headings above this shape's level."""
        levels = range(1, len(shape)) if shape.startswith("#") else ()
        return [head for level in levels for head in self.shapes.get("#" * level, [])]

    def answered(self, heads: Sequence[_Head], others: Sequence[_Head]) -> list[_Head]:
        """Those of the heads that have some text before the next one of either list."""
        starts = {head.line for head in [*heads, *others]}
        return [head for head in heads if head.rest or self.following.get(head.line, head.line) not in starts]

    def merit(self, shape: str) -> float:
        """How many entries a shape gives. One that asks counts for more, and so does a more deliberate shape."""
        unasked = 0.2 if shape[0] in "#*一" else 0.05
        weight = 3 if shape[0] == "#" else 1.5 if _BARE not in shape else 0.6 if shape.endswith(_BARE) else 0.5
        heads = self.answered(self.shapes[shape], self.higher(shape))
        return weight * sum(1 if self.asked(head) else unasked for head in heads)

    def questions(self) -> list[_Head]:
        """The lines of the best shape, and the odd ones out: numbered otherwise, answered in line, or a level up."""
        best = max(self.shapes, key=self.merit, default=_BARE)
        heads = self.without_steps(self.shapes[best])
        alike = {_ALIKE.get(best), best.removesuffix(_ONE_LINE) or _BARE, best + _ONE_LINE} - {best}
        heads += [head for shape in alike for head in self.shapes.get(shape or "", []) if ends_asking(head.title)]
        return heads + [head for head in self.answered(self.higher(best), heads) if self.asked(head)]

    def without_steps(self, heads: Sequence[_Head]) -> list[_Head]:
        """Leave out the steps inside answers, which may be numbered just as the questions are."""
        kept: list[_Head] = []
        step = 0
        for head in heads:
            out_of_turn = bool(kept) and (head.number == step + 1 or head.number != kept[-1].number + 1)
            plainly_asks = head.line in self.marked or ends_asking(head.title)
            plainly_asks = plainly_asks or (asks(head.title) and not re.search("[，。；]", head.title))
            if head.number and head.shape[0] not in "#*" and out_of_turn and not plainly_asks:
                step = head.number
            else:
                kept.append(head)
                step = 0
        return kept

    def is_faq(self, heads: Sequence[_Head], topics: bool) -> bool:
        """Tell a FAQ from an article that has a heading, a list or a question here and there."""
        if all(head.shape.startswith(_BARE) for head in heads):
            return len(heads) * 12 >= self.length
        if sum(map(self.asked, heads)) >= len(heads) * 0.3:
            return True
        titles = [
            head for head in heads if len(head.title) <= 30 and "。" not in head.title and CHINESE.search(head.title)
        ]
        return topics and len(heads) > 1 and len(self.answered(titles, heads)) >= len(heads) * 0.8


def find_questions(lines: Sequence[Line], topics: bool) -> dict[int, Start]:
    """Return the questions, by line. With `topics`, titles such as 营业时间 will do even if none of them asks."""
    outline = _Outline(lines)
    heads = outline.questions()
    starts = {
        head.line: Start(head.title, head.rest, head.shape.count("#") or 7, head.shape == _BARE)
        for head in (heads if outline.is_faq(heads, topics) else [])
    }
    if len(outline.marked) > max(len(starts) / 2, 1):
        for index in outline.marked - {outline.following.get(line) for line in starts} - starts.keys():
            head = _head(index, lines[index][1])
            starts[index] = Start(head.title if head else lines[index][1])
    return starts
