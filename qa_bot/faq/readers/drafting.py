"""One row's cells as the draft of an entry."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from qa_bot.faq.cells import Cell, read_switch, split_list, split_question, text_of, without_marker
from qa_bot.faq.dates import day_comes_first, read_date, read_period
from qa_bot.faq.headers import CONTINUED
from qa_bot.faq.readers.grids import Table
from qa_bot.faq.readers.values import texts
from qa_bot.faq.reading import ORIGIN_PREFIX, Draft, excerpt

# A row's mark is read first, since it says how to read the rest; a standard question or answer precedes the others.
_ORDER = {"origin": -2, "question": -1, "answer": -1, "all_answers": 1}
_IDS = re.compile(r"[\w-]*\d([,，、 ]+[\w-]*\d)+", re.ASCII)

T = TypeVar("T")


class Drafter:
    """Reads each cell as its column's field."""

    def __init__(self, table: Table, headers: Sequence[str], fields: Sequence[str]) -> None:
        self.headers, self.delimiter, self.links = headers, table.delimiter, table.links
        self.continued = [index for index, header in enumerate(headers) if index and header.endswith(CONTINUED)]
        used = [(i, field) for i, field in enumerate(fields) if field != "ignore" and i not in self.continued]
        self.used = sorted(used, key=lambda pair: _ORDER.get(pair[1], 0))
        dated = [index for index, field in used if field.startswith("valid_")]
        self.day_first = day_comes_first(text_of(cells[index]) for index in dated for _, cells in table.rows)

    def draft(self, place: str, cells: list[Cell]) -> Draft:
        """Return what a row says. Raises ValueError, with the reason, for a value that cannot be read."""
        for index in reversed(self.continued):
            cells[index - 1] = text_of(cells[index - 1]) + text_of(cells[index])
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
        return draft

    def _read_list(self, draft: Draft, field: str, cell: Cell, header: str) -> None:
        if draft.origin:
            values = cell if isinstance(cell, list) else [cell] if field == "question" else cell.split("\n")
        elif field == "question":
            split = split_list(cell, header) if "一行一个" in header else split_question(cell)
            values = [without_marker(text) for text in split]
        elif isinstance(cell, str) and (embedded := _embedded(cell)) is not None:
            values = embedded
        elif field == "related" and isinstance(cell, str) and _IDS.fullmatch(cell):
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
                draft.id = text.removesuffix(".0") if text[:-2].isdigit() else text  # a data frame writes 12 as 12.0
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


def _embedded(cell: str) -> list[str] | None:
    """Return the texts of a cell that holds JSON: a list of wordings, follow-up prompts or a link card."""
    if cell.startswith(('["', "[{", "[]", '{"news"')):
        with suppress(ValueError, RecursionError):
            return texts(json.loads(cell))
    return None
