"""Entries from the rows of a table whose columns are known."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from qa_bot.faq.cells import SECTION, Cell, asks, read_switch, split_list, split_question, text_of, without_marker
from qa_bot.faq.columns import is_header
from qa_bot.faq.dates import day_comes_first, read_date, read_period
from qa_bot.faq.headers import recognise
from qa_bot.faq.readers.values import texts
from qa_bot.faq.reading import ORIGIN_PREFIX, Draft, Findings, excerpt

CONTINUED = "（续）"  # ends the header of a column that holds what did not fit in the cell on its left

T = TypeVar("T")


class RowReader:
    """Reads the rows under one header."""

    def __init__(
        self,
        headers: Sequence[str],
        fields: Sequence[str],
        findings: Findings,
        category: str,
        delimiter: str,
        links: Mapping[tuple[str, int], str],
    ) -> None:
        self.headers, self.fields, self.findings = headers, fields, findings
        self.category, self.delimiter, self.links = category, delimiter, links
        self.continued = [index for index, header in enumerate(headers) if index and header.endswith(CONTINUED)]
        # A mark is read first, since it says how to read the rest; a standard question or answer precedes the others.
        order = {"origin": 0, "question": 1, "answer": 1, "all_answers": 3}
        used = [(index, field) for index, field in enumerate(fields) if field != "ignore"]
        self.used = sorted((pair for pair in used if pair[0] not in self.continued), key=lambda p: order.get(p[1], 2))
        self.last: Draft | None = None
        self.day_first: bool | None = None

    def read(self, rows: Sequence[tuple[str, list[Cell]]]) -> None:
        """Add a draft for each row, or say why not."""
        dated = [index for index, field in self.used if field.startswith("valid_")]
        self.day_first = day_comes_first(text_of(cells[index]) for index in dated for _, cells in rows)
        for position, (place, cells) in enumerate(rows):
            try:
                if self._repeats_header(cells, first=position == 0):
                    raise ValueError("重复的表头")
                if len(cells) - cells.count("") > 1 or not self._read_lone(place, cells):
                    self._add(self._draft(place, self._fitted(cells)), cells)
            except ValueError as reason:
                self.findings.skip(place, str(reason), " ".join(map(text_of, cells)))
                self.last = None

    def _repeats_header(self, cells: list[Cell], first: bool) -> bool:
        """The header may recur on every page, or stand in a second language under the first."""
        index, field = self.used[0]
        if not self.headers[index] or not (cells[index] == self.headers[index] or (first and field != "origin")):
            return False
        pair = [text_of(cells[index]) for index, field in self.used if field in ("question", "answer")]
        names = [name and name.field for name in map(recognise, pair)]
        return is_header(pair) or (sorted(map(str, names)) == ["answer", "question"] and "".join(pair).isascii())

    def _read_lone(self, place: str, cells: list[Cell]) -> bool:
        """Read a row of one cell that heads a section or, in a text file, goes on with the answer above."""
        index, text = next(((i, text_of(cell).strip()) for i, cell in enumerate(cells) if cell), (0, ""))
        if asks(text) or self.fields[index : index + 1] not in (["question"], ["ignore"], ["id"], ["category"]):
            return False
        if self.delimiter and not any(self.headers) and self.last and self.last.answers and not SECTION.match(text):
            self.last.answers[-1] += f"\n{text}"
            self.findings.note(place, "这一行没有分列，已接在上一行的答案后面", text)
            return True
        if "category" not in self.fields and (section := SECTION.match(text)):
            self.category = section["title"]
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
        for index in reversed(self.continued):
            cells[index - 1] = text_of(cells[index - 1]) + text_of(cells[index])
        return cells

    def _draft(self, place: str, cells: list[Cell]) -> Draft:
        draft = Draft(place)
        for index, field in self.used:
            if not (cell := cells[index]):
                continue
            if field in ("question", "similar", "counter_examples", "related"):
                self._read_list(draft, field, cell, self.headers[index])
            elif field in ("answer", "other_answers"):
                draft.answers += self._answers(draft, cell, index)
            else:
                self._read_detail(draft, field, text_of(cell), self.headers[index])
        if not (draft.category or draft.origin):
            draft.category = self.category
        return draft

    def _read_list(self, draft: Draft, field: str, cell: Cell, header: str) -> None:
        if draft.origin:
            values = cell if isinstance(cell, list) else [cell] if field == "question" else cell.split("\n")
        elif field == "question":
            split = split_list(cell, header) if "一行一个" in header else split_question(cell)
            values = [without_marker(text) for text in split]
        elif isinstance(cell, str) and (embedded := _embedded(cell)) is not None:
            values = embedded
        elif (
            field == "related"
            and isinstance(cell, str)
            and re.fullmatch(r"[\w-]*\d([,，、 ]+[\w-]*\d)+", cell, re.ASCII)
        ):
            values = re.split("[,，、 ]+", cell)
        else:
            values = split_list(cell, header)
        {"counter_examples": draft.counter_examples, "related": draft.related}.get(field, draft.wordings).extend(values)

    def _answers(self, draft: Draft, cell: Cell, index: int) -> list[str]:
        if draft.origin:
            return cell if isinstance(cell, list) else [cell]
        if isinstance(cell, list):
            return [text for part in cell for text in _embedded(part) or [part]]
        if link := self.links.get((draft.place, index)):
            return [cell if link.rstrip("/") in cell else f"{cell}\n<{link}>"]
        # Unquoted tab-separated files write a line break as \n; any other backslash suggests a Windows path.
        if self.delimiter == "\t" and not re.search(r"\n|\b[A-Za-z]:\\|\\[^n\W]", cell):
            cell = cell.replace("\\n", "\n")
        parts = cell.split("##") if "##" in self.headers[index] else [cell]
        return [text for part in parts for text in _embedded(part) or [without_marker(part)]]

    def _read_detail(self, draft: Draft, field: str, text: str, header: str) -> None:
        def parsed(parser: Callable[..., T], *options: object) -> T:
            try:
                return parser(text, *options)
            except ValueError as reason:
                raise ValueError(f"“{excerpt(header)}”的值“{excerpt(text)}”{reason}") from None

        match field:
            case "origin" if text.startswith(ORIGIN_PREFIX):
                draft.origin = text.removeprefix(ORIGIN_PREFIX)
            case "id":
                draft.id = text.removesuffix(".0")
            case "category":
                if header.lower() == "metadata":  # key:value|key:value
                    text = "".join(re.findall(r"(?:^|\|)(?:category|分类):([^|]*)", text, re.IGNORECASE)[:1])
                draft.category = "/".join(
                    filter(None, [draft.category, *([text] if draft.origin else text.split("\n"))])
                )
            case "enabled" | "disabled" if (switch := parsed(read_switch)) is not None:
                draft.enabled = switch == (field == "enabled")
            case "valid_from":
                draft.valid_from = parsed(read_date, self.day_first)
            case "valid_until":
                first, draft.valid_until = parsed(read_period, self.day_first)
                draft.valid_from = first or draft.valid_from
            case "all_answers" if parsed(read_switch):
                draft.answers = ["\n\n".join(draft.answers)]

    def _add(self, draft: Draft, cells: list[Cell]) -> None:
        """Keep a draft. With one row for each wording, only an entry's first row has its standard question."""
        last = self.last
        if last and draft.wordings and not (draft.answers or draft.id):
            filled = {field for index, field in self.used if text_of(cells[index]).strip()}
            if "question" in self.fields and "question" not in filled:
                last.wordings += draft.wordings
                last.counter_examples += draft.counter_examples
                return
        if not (draft.wordings or draft.answers):
            raise ValueError("没有问题，也没有答案")
        self.findings.drafts.append(draft)
        self.last = draft


def _embedded(cell: str) -> list[str] | None:
    """Return the texts of a cell that holds JSON: a list of wordings, follow-up prompts or a link card."""
    if cell.startswith(('["', "[{", "[]", '{"news"')):
        with suppress(ValueError, RecursionError):
            return texts(json.loads(cell))
    return None
