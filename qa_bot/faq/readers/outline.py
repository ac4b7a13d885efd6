"""Which lines of an unmarked text are its questions: those of the shape that explains the text best."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from qa_bot.faq.phrasing import CHINESE, asks, ends_asking
from qa_bot.faq.readers.lines import Line, Start
from qa_bot.faq.readers.markers import ANSWER
from qa_bot.faq.readers.shapes import BARE, ONE_LINE, PLAIN, Head, read_head

_BLOCK = "¶"  # a shape too: the first line of a block of lines
_UNMARKED = (BARE, ONE_LINE, _BLOCK)  # shapes that a line may have by chance
_IN_ANSWERS = ("。", "如下：", "如下:")  # a block whose first line ends so is a paragraph of an answer
_ALIKE = {"1.": "1、", "1、": "1.", BARE: ONE_LINE, ONE_LINE: BARE}
_WEIGHTS = {"#": 3, BARE: 0.6, _BLOCK: 0.6, ONE_LINE: 0.5}  # by how deliberate a shape is; numbers and bold have 1.5


class _Outline:
    """A text's lines, grouped by shape."""

    def __init__(self, lines: Sequence[Line]) -> None:
        filled = [index for index, (_, text) in enumerate(lines) if text.strip()]
        self.filled = set(filled)
        self.following = dict(pairwise(filled))
        self.shapes: dict[str, list[Head]] = defaultdict(list)
        answers = {index for index in filled if ANSWER.match(lines[index][1])}
        # The line before an answer's mark is a question, whatever it looks like.
        self.marked = {index for index, after in self.following.items() if after in answers} - answers
        for index in filled:
            if index in answers or not (head := read_head(index, lines[index][1])):
                continue
            if head.shape != PLAIN:
                self.shapes[head.shape].append(head)
            opens_block = index + 1 in self.filled and index - 1 not in self.filled
            if opens_block and head.shape in (PLAIN, BARE, ONE_LINE) and not head.whole.endswith(_IN_ANSWERS):
                self.shapes[_BLOCK].append(head._replace(shape=_BLOCK, title=head.whole, rest=""))

    def asked(self, head: Head) -> bool:
        return head.line in self.marked or bool(head.rest) or asks(head.title)

    def higher(self, shape: str) -> list[Head]:
        """The headings above this shape's level."""
        return [head for level in range(1, shape.count("#")) for head in self.shapes.get("#" * level, [])]

    def answered(self, heads: Sequence[Head], others: Sequence[Head] = ()) -> list[Head]:
        """Those of the heads that have some text before the next one of either list."""
        starts = {head.line for head in [*heads, *others]}
        return [head for head in heads if head.rest or self.following.get(head.line, head.line) not in starts]

    def merit(self, shape: str) -> float:
        """How many entries a shape gives; one that asks counts for more."""
        unasked = 0.6 if shape == _BLOCK else 0.2 if shape[0] in "#*一" else 0.05
        heads = self.answered(self.shapes[shape], self.higher(shape))
        weight = _WEIGHTS.get("#" if shape[0] == "#" else shape, 1.5)
        return weight * sum(1 if self.asked(head) else unasked for head in heads)

    def questions(self) -> list[Head]:
        """The lines of the best shape, and the odd ones out: numbered otherwise, answered in line, or a level up."""
        best = max(self.shapes, key=self.merit, default=BARE)
        odd = [head for head in self.shapes.get(_ALIKE.get(best, ""), []) if ends_asking(head.title)]
        # Amid plain questions, a "question" in the middle of a line is more often an answer's closing words.
        odd = [head for head in odd if best != BARE or head.line - 1 not in self.filled]
        heads = self.without_steps(self.without_contents(sorted(self.shapes[best] + odd)))
        return heads + [head for head in self.answered(self.higher(best), heads) if self.asked(head)]

    def without_contents(self, heads: Sequence[Head]) -> list[Head]:
        """Leave out a table of contents: questions on adjacent lines that each come again."""
        last = {head.title: head.line for head in heads}
        early = {head.line for head in heads if last[head.title] > head.line}
        firsts = {line for line in early if self.following.get(line) in early}
        listed = firsts | {self.following[line] for line in firsts}
        return [head for head in heads if head.line not in listed]

    def without_steps(self, heads: Sequence[Head]) -> list[Head]:
        """Leave out the lists inside answers, which may be numbered just as the questions are."""
        resumes = [0] * len(heads)  # the number that follows the run of consecutive numbers that each head is in
        for index in reversed(range(len(heads) - 1)):
            number = heads[index + 1].number
            resumes[index] = resumes[index + 1] if number == heads[index].number + 1 else number
        kept: list[Head] = []
        step = 0  # the number of the step just passed; 0 after a question
        for head, resumed in zip(heads, resumes, strict=True):
            expected = kept[-1].number + 1 if kept else head.number
            asking = ends_asking(head.title) or (asks(head.title) and not re.search("[，。；]", head.title))
            asking = asking or head.line in self.marked
            if not head.number or not kept:
                is_step = False
            elif head.number == expected:  # it may be the next question, or the next step of the list in hand
                closes_list = head.line - 1 in self.filled and head.line + 1 not in self.filled
                like_step = resumed == expected or head.title[-1] in "。；" or closes_list
                is_step = head.number == step + 1 and not asking and like_step
            else:  # out of sequence: a step, unless it asks and the questions' numbering does not resume after it
                is_step = not asking or (resumed == expected and head.number < expected)
            step = head.number if is_step else 0
            kept += [] if is_step else [head]
        return kept

    def is_faq(self, heads: Sequence[Head], topics: bool) -> bool:
        """Tell a FAQ from an article that has a heading, a list or a question here and there."""
        answered, asked = len(self.answered(heads)), sum(map(self.asked, heads))
        if all(head.shape in _UNMARKED for head in heads):
            too_few, only_questions = len(heads) * 12 < len(self.filled), len(self.shapes[BARE]) == len(self.filled)
            if too_few or only_questions or answered <= len(heads) / 2:
                return False
        elif not asked and not all(CHINESE.search(head.title) for head in heads):
            return False
        titles = sum(len(head.title) <= 80 and "。" not in head.title for head in heads)
        return asked >= len(heads) * 0.3 or (topics and len(heads) > 1 and min(answered, titles) >= len(heads) * 0.8)


def find_questions(lines: Sequence[Line], topics: bool) -> dict[int, Start]:
    """Return the questions, by line. With `topics`, titles such as 营业时间 will do even if none of them asks."""
    outline = _Outline(lines)
    heads = outline.questions()
    heads = heads if outline.is_faq(heads, topics) else []
    by_marks = len(outline.marked) > max(len(heads) / 2, 1)
    if by_marks:
        heads = [head for head in heads if head.shape not in _UNMARKED]
    # Where answers have lines of their own, what follows a question mark is the rest of the question.
    in_line = sum(bool(head.rest) for head in heads) > len(heads) / 2
    has_body = {head.line for head in outline.answered([head._replace(rest="") for head in heads])}
    starts = {}
    for head in heads:
        question, rest = (head.title, head.rest) if in_line or head.line not in has_body else (head.whole, "")
        starts[head.line] = Start(question, rest, head.shape.count("#") or 7, head.shape == BARE)
    if by_marks:
        for index in outline.marked - {outline.following.get(line) for line in starts} - starts.keys():
            shaped = read_head(index, lines[index][1])
            starts[index] = Start(shaped.whole if shaped else lines[index][1])
    return starts
