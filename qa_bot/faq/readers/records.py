"""Tables from nested records: the lists and objects of JSON, YAML and XML."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Any

from qa_bot.faq.cells import Cell, asks
from qa_bot.faq.headers import recognise
from qa_bot.faq.limits import MAX_CELLS, MAX_DEPTH, MAX_LINES
from qa_bot.faq.readers.nested import TOO_DEEP, Repeated
from qa_bot.faq.readers.tables import Row, Table
from qa_bot.faq.readers.values import texts
from qa_bot.faq.reading import FaqError, Findings

_WRAPPERS = frozenset(
    """data items item list rows row records result results entries entry faq faqs qa qas qna qnas qnalist qapairs pairs
    questions qnadocuments mainentity intents nlu conversations assets content children root categories category
    问答 问答对 常见问题 问题列表 数据 列表 知识库""".split()  # noqa: SIM905
)
_TITLES = ("category", "categories", "分类", "类别", "name", "title", "名称", "标题", "section", "topic")
_SPEAKERS = {"user": "question", "human": "question", "assistant": "answer", "gpt": "answer", "bot": "answer"}


@lru_cache(maxsize=1024)
def _field(key: str) -> str:
    """The field that a key names. A key may also be a whole question, which names none."""
    name = recognise(key) if len(key) <= 40 else None
    return {"similar": "question"}.get(name.field, name.field) if name else ""


def _has_records(value: Any) -> bool:
    """Whether a value holds entries of its own, so that the object around it is a section."""
    first = value[0] if isinstance(value, list) and value else value
    return isinstance(first, dict) and {"question", "answer"} <= set(map(_field, first))


def _is_flat(value: Any) -> bool:
    return not isinstance(value, dict | list) or (isinstance(value, list) and all(isinstance(v, str) for v in value))


class _Walk:
    """Finds the entries in nested values, wherever they stand."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.records: list[tuple[str, dict[str, Any]]] = []
        self.lists: list[Row] = []  # [question, answer], perhaps under a header
        self.keyed: list[tuple[str, dict[str, Any]]] = []  # question: answer
        self.strays: list[tuple[str, dict[str, Any]]] = []  # objects in a list, with keys that are not known
        self.responses: dict[str, Any] = {}  # Rasa keeps the answers apart, by intent

    def visit(self, value: Any, place: str, category: str = "", depth: int = 0, listed: bool = True) -> None:
        if depth > MAX_DEPTH:
            raise FaqError(TOO_DEEP)
        if isinstance(value, dict):
            self._object(value, place, category, depth, listed)
        elif not _is_flat(value) and not all(isinstance(cell, str | bool | None) for cell in value):
            if len(value) > MAX_LINES:
                raise FaqError.too_large(f"文件里的记录超过了 {MAX_LINES:,} 条")
            for number, item in enumerate(value, 1):
                self.visit(item, f"{place}第 {number} 条", category, depth + 1)
        elif isinstance(value, list) and any(value):
            self.lists.append((place, ["".join(texts(cell)) for cell in value]))
        elif value:
            self.findings.skip(place, "不是一条问答", str(value))

    def _object(self, value: dict[str, Any], place: str, category: str, depth: int, listed: bool) -> None:
        fields = {
            _field(key): item for key, item in value.items() if not _has_records(item) or _field(key) == "related"
        }
        nests = any(_has_records(item) and _field(key) != "related" for key, item in value.items())
        if ("nlu" in value and isinstance(value.get("responses"), dict)) or set(value) <= {"version", "responses"}:
            self.responses |= value["responses"] if isinstance(value.get("responses"), dict) else {}
            self.visit(value.get("nlu"), place, category, depth + 1)
        elif "question" in fields and ("answer" in fields or "examples" in value) and not nests:
            self._record(value, place, category)
        elif isinstance(turns := value.get("messages", value.get("conversations")), list) and not nests:
            self._dialogue(turns, place, "/".join(texts(value.get("categories"))))
        elif listed and depth + bool(place) and all(map(_is_flat, value.values())) and not any(map(asks, value)):
            self.strays.append((place, value))
        else:
            self._section(value, place, category, depth)

    def _record(self, value: dict[str, Any], place: str, category: str) -> None:
        questions, answers = (value.get(key) for key in ("question", "answer"))
        if isinstance(questions, dict) and isinstance(answers, dict) and "0" in questions:  # a data frame, by column
            value = {key: list(column.values()) for key, column in value.items() if isinstance(column, dict)}
        columns = [item for key, item in value.items() if _field(key) and not key.endswith("s")]
        if (
            (not place or isinstance(questions, Repeated))
            and len(columns) > 1
            and all(isinstance(c, list) for c in value.values())
        ):
            if len({len(column) for column in value.values()}) == 1:
                for number, row in enumerate(zip(*value.values(), strict=True), 1):
                    self.records.append((f"{place}第 {number} 条", dict(zip(value, row, strict=True))))
                return
        if isinstance(examples := value.get("examples"), str):
            value = value | {"examples": [line.strip().removeprefix("- ") for line in examples.split("\n")]}
        if category and "category" not in map(_field, value):
            value = value | {"分类": category}
        self.records.append((place or "第 1 条", value))

    def _dialogue(self, turns: list[Any], place: str, category: str) -> None:
        """Read chat messages, or lists of turns in which each answers the one before."""
        said = []
        for number, turn in enumerate(turns, 1):
            if isinstance(turn, dict):
                said.append((_SPEAKERS.get(str(turn.get("role", turn.get("from")))), texts(turn)))
            elif len(lines := texts(turn)) < 2:
                self.findings.skip(f"{place}第 {number} 条", "没有答案", "".join(lines))
            else:
                for question, answer in pairwise(lines):
                    self._record({"question": question, "answer": answer}, f"{place}第 {number} 条", category)
        pairs = [
            (asked, answer)
            for (first, asked), (second, answer) in pairwise(said)
            if (first, second) == ("question", "answer")
        ]
        for question, answer in pairs:
            self.records.append((place or "第 1 条", {"question": question, "answer": answer}))
        if said and not pairs:
            self.findings.skip(place or "第 1 条", "对话里没有一问一答", " ".join(texts(turns)))

    def _section(self, value: dict[str, Any], place: str, category: str, depth: int) -> None:
        """Read an object whose keys are questions, categories or mere wrapping."""
        title = next((value[key] for key in _TITLES if isinstance(value.get(key), str)), "") if place else ""
        category = "/".join(filter(None, [category, title]))
        flat = all(map(_is_flat, value.values()))
        for key, item in value.items():
            where = f"{place}“{key[:30]}”"
            if _is_flat(item):
                if flat or asks(key):
                    self.keyed.append((where, {"问题": key, "答案": item} | ({"分类": category} if category else {})))
            elif isinstance(item, dict) and (fields := set(map(_field, item))) >= {"answer"} and asks(key):
                self._record(
                    item if "question" in fields and "similar" not in item else {"标准问题": key} | item,
                    where,
                    category,
                )
            elif (
                isinstance(item, dict)
                and "answer" in fields
                and "question" not in fields
                and all(map(_is_flat, item.values()))
            ):
                self._record({"标准问题": key} | item, where, category)
            else:
                named = (
                    not title
                    and key.lower().replace("_", "") not in _WRAPPERS
                    and not (isinstance(item, dict) and _has_records(item))
                )
                named = named and (len(value) > 1 or not key.isascii())
                self.visit(item, where, "/".join(filter(None, [category, key * named])), depth + 1, listed=False)

    def answer_intents(self) -> None:
        """Give each of Rasa's intents its response. The intent's name is no wording."""
        for index, (place, record) in enumerate(self.records):
            if (
                isinstance(intent := record.get("intent"), str)
                and "examples" in record
                and "answer" not in map(_field, record)
            ):
                self.records[index] = (
                    place,
                    {"examples": record["examples"], "responses": self.responses.get(f"utter_{intent}")},
                )


def read_records(values: Iterable[tuple[str, Any]], findings: Findings) -> list[Table]:
    """Return the tables in a file's top-level values, each given with its place."""
    walk = _Walk(findings)
    values = list(values)
    for place, value in values:
        walk.visit(value, place if len(values) > 1 else "")
    walk.answer_intents()
    if walk.records:
        for place, cells in walk.lists:
            findings.skip(place, "不是一条问答", " ".join(map(str, cells)))
        keyed = [(place, record) for place, record in walk.keyed if asks(record["问题"])]
        return [_table(walk.records + keyed + walk.strays)]
    if walk.keyed:  # with no header, so that it must look like a FAQ
        rows: list[Row] = [(place, [r.get("分类", ""), r["问题"], _cell(r["答案"])]) for place, r in walk.keyed]
        return [Table(rows, headers=["", "", ""]), _table(walk.strays), Table(walk.lists)]
    return [_table(walk.strays), Table(walk.lists)]


def _cell(value: Any) -> Cell:
    return value if isinstance(value, str) else texts(value)


def _table(records: list[tuple[str, dict[str, Any]]]) -> Table:
    keys = list(dict.fromkeys(key for _, record in records for key in record))
    if len(keys) * len(records) > MAX_CELLS:
        raise FaqError.too_large(f"文件有 {len(records):,} 条记录、{len(keys):,} 种字段，超过了上限")
    return Table([(place, [_cell(record.get(key, "")) for key in keys]) for place, record in records], headers=keys)
