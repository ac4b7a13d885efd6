"""Entries from the rows of a table whose columns are known."""

import re
from collections.abc import Sequence
from itertools import pairwise

from qa_bot.faq.cells import Cell, split_list, text_of
from qa_bot.faq.header_rows import is_header
from qa_bot.faq.headers import recognise
from qa_bot.faq.phrasing import CHINESE, SECTION, asks
from qa_bot.faq.readers.drafting import Drafter
from qa_bot.faq.readers.grids import Row, Table
from qa_bot.faq.reading import Draft, Findings

_NUMBER = re.compile(r"^\s*[(（]?\d{1,4}[.、．)）](?![\da-z])")
_DITTO = re.compile(r"\s*[(（]?(答案)?(同上|〃)[)）。]?\s*")
_INSTRUCTION = re.compile(r"[(（【]?(必填|选填|请(在此)?(填写|输入)|示例[:：]|例如?[:：])")


class RowReader:
    """Reads the rows under one header."""

    def __init__(self, table: Table, headers: Sequence[str], fields: Sequence[str], findings: Findings) -> None:
        self.rows, self.delimiter = table.rows, table.delimiter
        self.headers, self.fields, self.findings = headers, fields, findings
        self.drafter = Drafter(table, headers, fields)
        self.used = self.drafter.used
        self.category = table.title  # until a row heads a section
        self.last: Draft | None = None

    def read(self) -> None:
        """Add a draft for each row, or say why not."""
        self._undo_layout(self.rows)
        for position, (place, cells) in enumerate(self.rows):
            try:
                self._refuse_header(cells, first=position == 0)
                if len(cells) - cells.count("") > 1 or not self._read_lone(place, cells):
                    self._add(self.drafter.draft(place, self._fitted(cells)), cells)
            except ValueError as reason:
                self.findings.skip(place, str(reason), " ".join(map(text_of, cells)))
                self.last = None

    def _undo_layout(self, rows: Sequence[Row]) -> None:
        """Drop the numbers from a column of numbered questions, and repeat a category that is written only once."""
        for index, field in self.used if len(rows) > 2 and "origin" not in self.fields else ():
            column = [text_of(cells[index]) for _, cells in rows] if field in ("question", "category") else []
            filled = [text for text in column if text]
            if field == "question" and sum(1 for text in filled[:50] if _NUMBER.match(text)) > len(filled[:50]) * 0.8:
                for (_, cells), text in zip(rows, column, strict=True):
                    cells[index] = _NUMBER.sub("", text)
            elif field == "category" and column[0] and 1 < len(set(filled)) == len(filled) <= len(column) / 2:
                self.findings.note(rows[0][0], "每个分类只写在第一行，下面空着的行已归入同一分类")
                for (_, above), (_, cells) in pairwise(rows):
                    cells[index] = cells[index] or above[index]

    def _refuse_header(self, cells: list[Cell], first: bool) -> None:
        """The header may recur on every page, and may have a translation or instructions under it."""
        index, field = self.used[0]
        if self.headers[index] and (cells[index] == self.headers[index] or (first and field != "origin")):
            pair = [text_of(cells[index]) for index, field in self.used if field in ("question", "answer")]
            names = {name.field for name in map(recognise, pair) if name}
            if is_header(pair) or (names == {"answer", "question"} and "".join(pair).isascii()):
                raise ValueError("重复的表头")
            if len(pair) > 1 and all(map(_INSTRUCTION.match, pair)):
                raise ValueError("表头下方的填写说明")

    def _read_lone(self, place: str, cells: list[Cell]) -> bool:
        """Read a row of one cell that heads a section or, in a text file, goes on with the answer above."""
        index, text = next(((i, text_of(cell).strip()) for i, cell in enumerate(cells) if cell), (0, ""))
        if asks(text) or self.fields[index : index + 1] not in (["question"], ["ignore"], ["id"], ["category"]):
            return False
        if self.delimiter and not any(self.headers) and self.last and self.last.answers and not SECTION.match(text):
            self.last.answers[-1] += f"\n{text}"
            self.findings.note(place, "这一行没有分列，已接在上一行的答案后面", text)
            return True
        section = SECTION.match(text)
        stands_apart = self.fields[index] != "question" and len(text) <= 20 and CHINESE.match(text)
        if "category" not in self.fields and (section or stands_apart):
            self.category = section["title"] if section else text
            self.findings.note(place, "小标题，已用作下面各行的分类", text)
            return True
        return False

    def _fitted(self, cells: list[Cell]) -> list[Cell]:
        """Return one cell for each column."""
        width = len(self.fields)
        if any(cells[width:]):
            rest = [text_of(cell) for cell in cells[width - 1 :]]
            if "similar" in self.fields[-2:] and self.fields[-1] != "answer":
                cells[self.fields.index("similar", width - 2)] = [*split_list(rest[0]), *rest[1:]]
            elif self.fields[-1] == "answer":
                cells[width - 1] = self.delimiter.join(rest).rstrip(self.delimiter)
            else:
                raise ValueError(f"这一行有 {len(cells)} 列，比其他行多。含有分隔符的内容请放在英文双引号里")
        return cells

    def _continues(self, last: Draft, draft: Draft, cells: list[Cell]) -> bool:
        """Add a row with a blank question to the entry above, if it holds more wordings or the answer's next step."""
        filled = {field for index, field in self.used if text_of(cells[index]).strip()}
        if "question" not in self.fields or "question" in filled or draft.id:
            return False
        if draft.wordings and not draft.answers:
            last.wordings += draft.wordings
            last.counter_examples += draft.counter_examples
            return True
        if last.answers and not draft.wordings and len(draft.answers) == 1 and _NUMBER.match(draft.answers[0]):
            last.answers[-1] += f"\n{draft.answers[0]}"
            self.findings.note(draft.place, "这一行没有问题，已接在上一行的答案后面", draft.answers[0])
            return True
        return False

    def _add(self, draft: Draft, cells: list[Cell]) -> None:
        """Keep a draft, which may lean on the row above."""
        if self.last and self._continues(self.last, draft, cells):
            return
        if draft.answers and not draft.origin and _DITTO.fullmatch(draft.answers[0]):
            if not (self.last and self.last.answers):
                raise ValueError("答案是“同上”，但上一行没有可用的答案")
            draft.answers[0] = self.last.answers[0]
        if not (draft.wordings or draft.answers):
            raise ValueError("没有问题，也没有答案")
        if not (draft.category or draft.origin):
            draft.category = self.category
        self.findings.drafts.append(draft)
        self.last = draft
