"""A Word document as lines of Markdown."""

import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import docx
from docx.oxml.ns import qn

from qa_bot.faq.readers.documents import table_line
from qa_bot.faq.readers.lines import Line
from qa_bot.faq.reading import FaqError, Findings

_P, _R, _T, _TBL, _TR, _TC, _VAL = (qn(f"w:{name}") for name in ("p", "r", "t", "tbl", "tr", "tc", "val"))
_DIGITS = "零一二三四五六七八九"
_SIGNS = {qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:tab"): " ", qn("w:noBreakHyphen"): "-"}


def _setting(element: Any, *path: str) -> str | None:
    """Return the value of a property, "" if it has none, or None if the property is absent."""
    for name in path:
        if (element := next(element.iterchildren(qn(f"w:{name}")), None)) is None:
            return None
    return str(element.get(_VAL, ""))


def _list_forms(document: Any) -> Iterator[tuple[tuple[str, int], str]]:
    """Yield each list's id and level with the form of its numbers, such as "decimal", "bullet" or "chineseCounting"."""
    for relation in document.part.rels.values():
        if relation.reltype.endswith("/numbering"):
            root = relation.target_part.element
            kinds = {kind.get(qn("w:abstractNumId")): kind for kind in root.iterchildren(qn("w:abstractNum"))}
            for numbering in root.iterchildren(qn("w:num")):
                for level in kinds.get(_setting(numbering, "abstractNumId"), []):
                    if form := _setting(level, "numFmt"):
                        yield (numbering.get(qn("w:numId")), int(level.get(qn("w:ilvl")))), form


class _Document:
    """Walks the XML itself: python-docx's own objects run a query for each property, ten times as slowly."""

    def __init__(self, data: bytes, findings: Findings) -> None:
        document = docx.Document(BytesIO(data))
        self.body, self.findings = document.element.body, findings
        self.styles = {style.style_id: (style.name or "").lower() for style in document.styles}
        self.links = {key: relation.target_ref for key, relation in document.part.rels.items() if relation.is_external}
        self.numbered_styles = {s.style_id: _setting(s.element, "pPr", "numPr", "numId") for s in document.styles}
        self.forms = dict(_list_forms(document))
        self.counts: Counter[object] = Counter()

    def lines(self) -> Iterator[Line]:
        for block in self._blocks(self.body):
            self.counts[block.tag] += 1
            if block.tag == _TBL:
                yield from self._table(block, f"第 {self.counts[_TBL]} 个表格")
            else:
                place = f"第 {self.counts[_P]} 段"
                yield from ((place, line) for line in self._paragraph(block, place).split("\n"))

    def _blocks(self, parent: Any) -> Iterator[Any]:
        for child in parent:
            if child.tag in (_P, _TBL):
                yield child
            else:  # content controls and tracked insertions wrap their paragraphs
                yield from self._blocks(child)

    def _table(self, table: Any, where: str) -> Iterator[Line]:
        above: list[str] = []
        yield where, ""
        for number, row in enumerate(table.iterchildren(_TR), 1):
            place, cells = f"{where}第 {number} 行", list[str]()
            for cell in row.iterchildren(_TC):
                if _setting(cell, "tcPr", "vMerge") in ("", "continue") and len(cells) < len(above):
                    cells.append(above[len(cells)])
                else:
                    cells.append("\n".join(self._paragraph(paragraph, place) for paragraph in cell.iter(_P)))
                cells += [""] * (min(int(_setting(cell, "tcPr", "gridSpan") or 1), 63) - 1)
            yield place, table_line(above := cells)
            if number == 1:
                yield place, table_line(["---"] * len(cells))
        yield where, ""

    def _paragraph(self, paragraph: Any, place: str) -> str:
        style_id = _setting(paragraph, "pPr", "pStyle") or ""
        style = self.styles.get(style_id, "")
        text = self._text(paragraph, place)
        if not text.strip() or style.startswith("toc"):
            return ""
        if heading := re.fullmatch(r"(?:heading|标题) ?([1-9])|title", style):
            return "#" * min(int(heading[1] or 0) + 1, 6) + " " + text.replace("**", "")
        bold = "**" if re.fullmatch(r"\*\*[^*]+\*\*", text) else ""
        return bold + self._number(paragraph, style_id) + text.removeprefix(bold)

    def _number(self, paragraph: Any, style_id: str) -> str:
        """Return the number or bullet that Word shows before a paragraph, which is not in its text."""
        numbering = _setting(paragraph, "pPr", "numPr", "numId") or self.numbered_styles.get(style_id) or ""
        level = int(_setting(paragraph, "pPr", "numPr", "ilvl") or 0)
        if (form := self.forms.get((numbering, level))) in (None, "none"):
            return ""
        self.counts[numbering, level] += 1
        self.counts[numbering, level + 1] = 0
        number = self.counts[numbering, level]
        if "Counting" in form and number < 100:
            tens, units = divmod(number, 10)
            return f"{_DIGITS[tens] * (tens > 1)}{'十' * (tens > 0)}{_DIGITS[units] * (units > 0)}、"
        return "- " if form == "bullet" else f"({number}) " if level else f"{number}. "

    def _text(self, paragraph: Any, place: str) -> str:
        parts = []
        for run in paragraph.iter(_R):
            text = "".join(child.text or "" if child.tag == _T else _SIGNS.get(child.tag, "") for child in run)
            if next(run.iterchildren(qn("w:drawing"), qn("w:pict")), None) is not None:
                self.findings.skip(place, "文档里的图片没有导入，可以在编辑答案时上传")
            if text.strip() and (link := self.links.get(run.getparent().get(qn("r:id")))):
                text = f"[{text}](<{link}>)"
            elif text.strip() and _setting(run, "rPr", "b") in ("", "1", "true"):
                text = re.sub(r"\S(?:.*\S)?", "\0\\g<0>\1", text)
            parts.append(text)
        return re.sub("[\0\1]", "**", re.sub("\1( *)\0", r"\1", "".join(parts)))  # adjacent bold runs are one


def read_word(data: bytes, findings: Findings) -> list[Line]:
    """Return the paragraphs and tables of a .docx file."""
    try:
        return list(_Document(data, findings).lines())
    except Exception as error:  # zipfile, zlib, lxml and python-docx each have their own
        raise FaqError("Word 文档已损坏。请用 Word 或 WPS 打开，另存为 .docx 后重新导入。") from error
