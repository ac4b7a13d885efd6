"""Tables from nested records: the lists and objects of JSON, YAML and XML."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from qa_bot.faq.cells import Cell
from qa_bot.faq.header_rows import is_header
from qa_bot.faq.headers import recognise
from qa_bot.faq.limits import MAX_CELLS, MAX_DEPTH, MAX_ROWS
from qa_bot.faq.phrasing import CHINESE, asks
from qa_bot.faq.readers.grids import Row, Table
from qa_bot.faq.readers.nested import TOO_DEEP, Repeated
from qa_bot.faq.readers.values import texts
from qa_bot.faq.reading import FaqError, Findings, excerpt

Record = dict[str, Any]

_WRAPPER = re.compile(
    r"(?i)\w*(data|items?|list|rows?|records?|results?|entries|faqs?|qn?as?|pairs|questions|documents|entity|intents)"
    r"|nlu|content|children|root|categor(y|ies)|\d+|问答对?|常见问题|数据|\w*列表|知识库"
)
_TITLES = ("category", "分类", "类别", "name", "title", "名称", "标题", "section", "topic")
_SPEAKERS = {"user": "question", "human": "question", "assistant": "answer", "gpt": "answer", "bot": "answer"}
_PAIR = frozenset(["question", "answer"])


def _field(key: str) -> str:
    """The field that a key names. A key may also be a whole question, which names none."""
    name = recognise(key) if len(key) <= 40 else None
    return name.role if name else ""


@lru_cache(maxsize=256)
def _fields(*keys: str) -> frozenset[str]:
    return frozenset(map(_field, keys))


@lru_cache(maxsize=256)
def _is_entry(*keys: str) -> bool:
    return len(keys) < 100 and is_header(keys)


def _holds_entries(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else value
    return isinstance(first, dict) and _fields(*first) >= _PAIR


def _is_flat(value: Any) -> bool:
    return not any(isinstance(item, dict | list) for item in (value if isinstance(value, list) else [value]))


def _path(*parts: str) -> str:
    return "/".join(filter(None, parts))


def _by_column(value: Record) -> list[Record]:
    """Return the rows of an object of columns, as a data frame is saved; none if it is anything else."""
    columns = {key: list(item.values()) if isinstance(item, dict) else item for key, item in value.items()}
    lengths = {len(column) if isinstance(column, list) else 0 for column in columns.values()}
    if len(lengths) > 1 or min(lengths) < 2:
        return []
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


class _Walk:
    """Finds the entries in nested values, wherever they stand."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.records: list[tuple[str, Record]] = []
        self.strays: list[tuple[str, Record]] = []  # objects in a list, with keys that are not known
        self.lists: list[Row] = []  # [question, answer], perhaps under a header
        self.keyed: list[Row] = []  # category, key and value of {question: answer}

    def visit(self, value: Any, place: str, category: str = "", depth: int = 0, listed: bool = False) -> None:
        if depth > MAX_DEPTH:
            raise FaqError(TOO_DEEP)
        if isinstance(value, dict):
            self._object(value, place, category, depth, listed)
        elif not _is_flat(value):
            if len(value) > MAX_ROWS:
                raise FaqError.too_many_rows()
            for number, item in enumerate(value, 1):
                self.visit(item, f"{place}第 {number} 条", category, depth + 1, listed=True)
        elif isinstance(value, list) and any(value):
            self.lists.append((place or "第 1 条", ["".join(texts(cell)) for cell in value]))
        elif value:
            self.findings.skip(place, "不是一条问答", str(value))

    def _object(self, value: Record, place: str, category: str, depth: int, listed: bool) -> None:
        turns = value.get("messages", value.get("conversations"))
        if not _is_entry(*value) and any(
            _holds_entries(item) and _field(key) != "related" for key, item in value.items() if type(item) is not str
        ):
            self._section(value, place, category, depth)
        elif _fields(*value) >= _PAIR:
            is_table = (depth == 0 and not listed) or isinstance(next(iter(value.values())), Repeated)
            rows = _by_column(value) if is_table else []
            for number, row in enumerate(rows or [value], 1):
                self._record(row, f"{place}第 {number} 条" if rows else place, category)
        elif isinstance(value.get("nlu"), list):
            self._intents(value["nlu"], value.get("responses"), place)
        elif isinstance(turns, list):
            self._dialogue(turns, place, _path(*texts(value.get("categories"))))
        elif listed and all(map(_is_flat, value.values())) and not any(map(asks, value)):
            self.strays.append((place, value))
        else:
            self._section(value, place, category, depth)

    def _record(self, value: Record, place: str, category: str) -> None:
        inherits = category and "category" not in _fields(*value)
        self.records.append((place or "第 1 条", value | {"分类": category} if inherits else value))

    def _intents(self, intents: list[Any], responses: Any, place: str) -> None:
        """Read Rasa's intents, whose responses stand apart and whose examples mark [entities](kind)."""
        for number, intent in enumerate(intents, 1):
            if isinstance(intent, dict) and "intent" in intent:
                examples = re.sub(
                    r"(?m)^- |\[([^][]*)\](?:\([^()]*\)|\{[^{}]*\})", r"\1", "\n".join(texts(intent.get("examples")))
                )
                response = responses.get(f"utter_{intent['intent']}") if isinstance(responses, dict) else None
                self._record({"examples": examples.split("\n"), "responses": response}, f"{place}第 {number} 条", "")

    def _dialogue(self, turns: list[Any], place: str, category: str) -> None:
        """Read chat messages, or lists of turns in which each answers the one before."""
        said = []
        for number, turn in enumerate(turns, 1):
            if isinstance(turn, dict):
                said.append((_SPEAKERS.get(str(turn.get("role", turn.get("from")))), texts(turn)))
            else:
                lines = texts(turn)
                for question, answer in pairwise(lines) if len(lines) > 1 else [("".join(lines), "")]:
                    self._record({"question": question, "answer": answer}, f"{place}第 {number} 条", category)
        pairs = [(q, a) for (first, q), (second, a) in pairwise(said) if (first, second) == ("question", "answer")]
        for asked, reply in pairs:
            self._record({"question": asked, "answer": reply}, place, category)
        if said and not pairs:
            self.findings.skip(place or "第 1 条", "对话里没有一问一答", " ".join(texts(turns)))

    def _section(self, value: Record, place: str, category: str, depth: int) -> None:
        """Read an object whose keys are questions, categories or mere wrapping."""
        title = next((value[key] for key in _TITLES if isinstance(value.get(key), str)), "") if place else ""
        category = _path(category, title)
        all_flat = all(map(_is_flat, value.values()))
        for key, item in value.items():
            where = f"{place}“{excerpt(key, 30)}”"
            fields = _fields(*item) if isinstance(item, dict) else frozenset()
            if _is_flat(item):
                if all_flat or asks(key) or (CHINESE.search(key) and not _field(key)):
                    self.keyed.append((where, [category, key, _cell(item)]))
            elif "answer" in fields and all(map(_is_flat, item.values())) and (asks(key) or "question" not in fields):
                self._record({"标准问题": key} | item, where, category)
            else:
                is_name = not (
                    title or fields >= _PAIR or _WRAPPER.fullmatch(key[:40]) or (len(value) == 1 and key.isascii())
                )
                self.visit(item, where, _path(category, key if is_name else ""), depth + 1)


def read_records(values: Sequence[tuple[str, Any]], findings: Findings) -> list[Table]:
    """Return the tables in a file's top-level values, each given with its place."""
    walk = _Walk(findings)
    several = len(values) > 1
    for place, value in values:
        walk.visit(value, place if several else "", listed=several)
    if not walk.records:  # without headers, these must look like a FAQ to count as one
        return [Table(walk.keyed, headers=["", "", ""]), _table(walk.strays), Table(walk.lists)]
    keyed = [(place, cells) for place, cells in walk.keyed if asks(str(cells[1]))]
    unasked = [
        (place, cells) for place, cells in walk.keyed if CHINESE.search(str(cells[1])) and not asks(str(cells[1]))
    ]
    for place, cells in walk.lists + unasked:
        findings.skip(place, "不是一条问答", " ".join(texts(cells)))
    return [_table(walk.records + walk.strays), Table(keyed, headers=["分类", "问题", "答案"])]


def _cell(value: Any) -> Cell:
    return value if isinstance(value, str) else texts(value) or ""


def _table(records: list[tuple[str, Record]]) -> Table:
    keys = list(dict.fromkeys(key for _, record in records for key in record))
    if len(keys) * len(records) > MAX_CELLS:
        raise FaqError.too_large(f"文件有 {len(records):,} 条记录、{len(keys):,} 种字段，超过了上限")
    return Table([(place, [_cell(record.get(key, "")) for key in keys]) for place, record in records], headers=keys)
