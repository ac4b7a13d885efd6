"""Entries from running text: by 问 and 答 marks if it has them, else by its headings or numbering."""

import re
from collections.abc import Sequence

from qa_bot.faq.cells import split_list
from qa_bot.faq.limits import MAX_ROWS
from qa_bot.faq.phrasing import ends_asking
from qa_bot.faq.readers.lines import Line, Start, find_sections, fold, with_plain_marks
from qa_bot.faq.readers.markers import ANSWER, CATEGORY, INLINE_ANSWER, QUESTION, SIMILAR, after
from qa_bot.faq.readers.outline import find_questions
from qa_bot.faq.readers.qna import is_qna, read_qna
from qa_bot.faq.reading import Draft, FaqError, Findings

_FILLER = re.compile(r"\s*+(?:[-=*_—]{3,}\s*)?")


def has_markers(lines: Sequence[Line]) -> bool:
    """Whether the questions start with 问： or the like, rather than a stray line or two."""
    marked = sum(1 for _, text in lines if QUESTION.match(text))
    return marked * 3 > sum(1 for _, text in lines if ends_asking(text) and not QUESTION.match(text))


def read_prose(lines: Sequence[Line], findings: Findings, topics: bool = True) -> None:
    """Add the entries of a text. Without `topics`, headings count only if they ask."""
    lines = with_plain_marks(fold(lines))
    if is_qna(lines):
        read_qna(lines, findings)
        return
    starts = _marked_questions(lines) if has_markers(lines) else find_questions(lines, topics)
    if len(starts) > MAX_ROWS:
        raise FaqError.too_many_rows()
    if not starts:
        if filled := [line for line in lines if line[1].strip()]:
            findings.skip(f"{filled[0][0]}起", f"这 {len(filled)} 行文字里没有问答", filled[0][1])
        return
    sections = find_sections(lines, starts)
    has_comments = any(text.startswith("【问题】") for _, text in lines)  # FAQrobot's form
    reader = _Reader(findings, answers_marked=sum(1 for _, text in lines if ANSWER.match(text)) >= 0.8 * len(starts))
    for index, (place, text) in enumerate(lines):
        if start := starts.get(index):
            reader.question(place, start, joins=start.shares and index - 1 in starts and not starts[index - 1].rest)
        elif index in sections:
            reader.section(sections[index])
        elif has_comments and re.match(r"#(?![# ])", text):
            findings.skip(place, "以 # 开头的注释", text)
        else:
            reader.text(place, text)
    reader.finish()


def _marked_questions(lines: Sequence[Line]) -> dict[int, Start]:
    starts = {}
    for index, (_, text) in enumerate(lines):
        if marker := QUESTION.match(text):
            question, rest = after(marker), ""
            if inline := INLINE_ANSWER.search(question):
                question, rest = question[: inline.start()].rstrip(",， \t"), question[inline.start() :]
            # Questions on adjacent lines share an answer, unless they are numbered as entries of their own.
            starts[index] = Start(question, rest, marker[0].count("#") or 7, not re.search(r"\d", marker[0]))
    return starts


class _Reader:
    """Gathers lines into the entry in hand."""

    def __init__(self, findings: Findings, answers_marked: bool) -> None:
        self.findings, self.answers_marked = findings, answers_marked
        self.category = ""
        self.draft: Draft | None = None
        self.body: list[str] = []
        self.answering = False  # whether the answer's mark has been passed

    def question(self, place: str, start: Start, joins: bool = False) -> None:
        if not (joins and self.draft):
            self.finish()
            self.draft = Draft(place, category=self.category)
            self.findings.drafts.append(self.draft)
        self.draft.wordings.append(start.question.strip().strip("*"))
        self.text(place, start.rest)

    def section(self, title: str) -> None:
        self.finish()
        self.category = title

    def text(self, place: str, text: str) -> None:
        draft = self.draft
        if marker := CATEGORY.match(text):  # it heads the entries, or it is one of each entry's own lines
            if draft and not self.category:
                draft.category = after(marker)
            else:
                self.section(after(marker))
        elif draft is None:
            if not _FILLER.fullmatch(text):
                self.findings.skip(place, "不属于任何问题的文字", text)
        elif marker := SIMILAR.match(text):
            draft.wordings += split_list(after(marker))
        elif not self.answering and (marker := ANSWER.match(text)) and (self.answers_marked or not self.body):
            if len(draft.wordings) > 1 and not draft.wordings[-1]:  # they stand under a 相似问： of their own
                draft.wordings += [line.removeprefix("- ") for line in self.body]
            else:  # a question of several lines
                draft.wordings[-1] = " ".join([draft.wordings[-1], *self.body])
            self.body, self.answering = [after(marker)], True
        elif self.body or not _FILLER.fullmatch(text):
            self.body.append(text)

    def finish(self) -> None:
        while self.body and _FILLER.fullmatch(self.body[-1]):
            self.body.pop()
        if self.draft and self.body:
            self.draft.answers.append("\n".join(self.body))
        self.draft, self.body, self.answering = None, [], False
