"""Entries from running text: by 问 and 答 marks if it has them, else by its headings or numbering."""

import re
from collections.abc import Sequence

from qa_bot.faq.cells import asks, split_list
from qa_bot.faq.readers.markers import ANSWER, CATEGORY, DOTTED_ANSWER, INLINE_ANSWER, QUESTION, SIMILAR
from qa_bot.faq.readers.outline import Line, find_questions, section_title
from qa_bot.faq.reading import Draft, Findings

_FILLER = re.compile(r"\s*(?:[-=*_—]{3,}\s*)?")


class _Writer:
    """Gathers lines into the entry in hand."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.category = ""
        self.draft: Draft | None = None
        self.body: list[Line] = []

    def question(self, place: str, text: str) -> None:
        self.finish()
        self.draft = Draft(place, [text.strip().strip("*")], category=self.category)
        self.findings.drafts.append(self.draft)

    def section(self, title: str) -> None:
        self.finish()
        self.category = title

    def text(self, place: str, text: str) -> None:
        if self.draft and (self.body or text.strip()):
            self.body.append((place, text))
        elif not _FILLER.fullmatch(text):
            self.findings.skip(place, "不属于任何问题的文字", text)

    def take_heading(self) -> None:
        """Before a question: a heading that ends the text so far belongs to what follows."""
        self._trim()
        if len(self.body) > 1 and (title := section_title(self.body[-1][1])):
            if not any(section_title(text) and text[:1] == "#" for _, text in self.body[:-1]) and _stands_alone(
                self.body
            ):
                self.body.pop()
                self.section(title)

    def _trim(self) -> None:
        while self.body and _FILLER.fullmatch(self.body[-1][1]):
            self.body.pop()

    def finish(self) -> None:
        self._trim()
        if self.draft and self.body:
            self.draft.answers.append("\n".join(text for _, text in self.body))
        self.draft, self.body = None, []


def _stands_alone(body: Sequence[Line]) -> bool:
    """Whether the last line is a heading, rather than the last of an answer's 一、 二、 三、"""
    return not body[-2][1].strip() or not any(
        re.match(r"\s*[一二三四五六七八九十]、|【", text) for _, text in body[:-1]
    )


def has_markers(lines: Sequence[Line]) -> bool:
    """Whether lines start with 问： or the like."""
    questions = sum(1 for _, text in lines if QUESTION.match(text))
    return questions > 1 or (questions == 1 and sum(asks(text) for _, text in lines) < 4)


def read_prose(lines: Sequence[Line], findings: Findings) -> None:
    """Add the entries of a text."""
    writer = _Writer(findings)
    if any(re.match(r"#+ ?\?", text) for _, text in lines):
        _read_qna(lines, writer)
    elif has_markers(lines):
        _read_marked(lines, writer)
    else:
        _read_outline(lines, writer)
    writer.finish()


def _after(marker: re.Match[str]) -> str:
    """Return the rest of a line, less the end of any bold that began in the marker."""
    rest = marker.string[marker.end() :]
    return (rest.replace("**", "", 1) if marker[0].count("**") % 2 else rest).strip()


def _read_marked(lines: Sequence[Line], writer: _Writer) -> None:
    has_comments = any(text.startswith("【问题】") for _, text in lines)
    answers_marked = any(ANSWER.match(text) for _, text in lines)
    dotted = answered = False
    for place, text in lines:
        draft = writer.draft
        if marker := QUESTION.match(text):
            dotted, question, answer = marker[0][-1] in ".、．", _after(marker), None
            if inline := INLINE_ANSWER.search(question):
                question, answer = question[: inline.start()].rstrip(",， \t"), _after(inline)
            # Questions on adjacent lines share an answer, unless they are numbered as entries of their own.
            if draft and not writer.body and not answered and not re.search(r"\d", marker[0]) and answer is None:
                draft.wordings.append(question)
            else:
                writer.take_heading()
                writer.question(place, question)
            answered = answer is not None
            writer.text(place, answer or "")
        elif has_comments and text.startswith("#") and not text.startswith(("# ", "##")):
            writer.findings.skip(place, "以 # 开头的注释", text)
        elif draft and (marker := ANSWER.match(text) or (DOTTED_ANSWER.match(text) if dotted else None)):
            if not answered and answers_marked:  # what stood before the answer's mark was the rest of the question
                draft.wordings[-1] += " ".join(["", *(line for _, line in writer.body)])
                writer.body.clear()
            writer.text(place, text if answered and marker[0].strip()[0] in "Aa" else _after(marker))
            answered = True
        elif not _read_label(place, text, writer):
            answered = answered or (not text.strip() and not writer.body and not answers_marked)
            writer.text(place, text)


def _read_label(place: str, text: str, writer: _Writer) -> bool:
    """Read a line that gives similar questions or a category."""
    if writer.draft and (marker := SIMILAR.match(text)):
        writer.draft.wordings += split_list(_after(marker))
    elif marker := CATEGORY.match(text):
        if writer.draft and not writer.category and not (writer.body and not writer.body[-1][1].strip()):
            writer.draft.category = _after(marker)
        else:
            writer.section(_after(marker))
    elif not writer.draft and (title := section_title(text)) and not text.startswith("# "):
        writer.section(title)
    else:
        return False
    return True


def _read_outline(lines: Sequence[Line], writer: _Writer) -> None:
    questions, sections = find_questions(lines)
    for index, (place, text) in enumerate(lines):
        if index in questions:
            question, answer = questions[index]
            writer.question(place, question)
            writer.text(place, _after(marker) if (marker := ANSWER.match(answer)) else answer)
        elif index in sections:
            writer.section(sections[index])
        elif writer.draft and not writer.body and (marker := ANSWER.match(text)):
            writer.text(place, _after(marker))
        elif not (writer.draft and _read_label(place, text, writer)):
            writer.text(place, text)


def _read_qna(lines: Sequence[Line], writer: _Writer) -> None:
    """The .qna form: `# ? question`, `- similar question`, `**Filters:**`, then the answer between fences."""
    fenced, listing = False, "similar"
    for place, text in lines:
        bare, draft = text.strip(), writer.draft
        if bare.startswith("```"):
            fenced = not fenced
        elif fenced:
            writer.text(place, text)
        elif marker := QUESTION.match(bare):
            writer.question(place, _after(marker))
            listing = "similar"
        elif bare.lower() in ("**filters:**", "**prompts:**"):
            listing = bare.lower().strip("*:")
        elif draft and bare.startswith("- ") and (listing != "similar" or not writer.body):
            _read_qna_item(draft, listing, bare[2:])
        elif not bare.startswith(">"):
            writer.text(place, text)


def _read_qna_item(draft: Draft, listing: str, item: str) -> None:
    if listing == "similar":
        draft.wordings.append(item)
    elif prompt := re.search(r"\]\(#\??([^)]+)\)", item):
        draft.related.append(prompt[1].replace("-", " "))
    elif category := re.match(r"(?:category|分类) ?=(.*)", item, re.IGNORECASE):
        draft.category = category[1]
