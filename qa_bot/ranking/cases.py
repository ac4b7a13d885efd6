"""Reading test questions from a spreadsheet or JSON Lines."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from cnsim.text import fingerprint
from qa_bot.errors import UserError
from qa_bot.faq import Entry
from qa_bot.faq.importing import read_rows
from qa_bot.faq.loading import decode, load
from qa_bot.ranking.evaluation import Case
from qa_bot.ranking.question import QuestionError, check_question

# Headers, as fingerprints.
QUERY = re.compile("query|queries|questions?|(测试|用户|访客|客户)?(的)?(问题|问法|提问|问句)")
EXPECTED = re.compile("expected.*|(entry)?id|标准问题?|(期望|预期|正确|应该|应当|对应).*|(问答|条目)(编号|id)")
KIND = re.compile("kind|type|类型|类别")
NO_ANSWER = {"", "null", "none", "无", "没有", "无答案", "-"}

Row = tuple[str, str, list[str], str]  # place, query, expected, kind


class CasesError(UserError):
    """A file of test questions cannot be used."""


def read_cases(source: Path | bytes, entries: Sequence[Entry]) -> list[Case]:
    """Return the test questions. An expected entry is named by its id or by one of its wordings."""
    data = load(source)
    is_json = re.match(rb"[\s\0\xef\xbb\xbf\xff\xfe]*\{", data)
    ids, by_wording = {entry.id for entry in entries}, defaultdict(set)
    for entry in entries:
        for wording in entry.wordings:
            by_wording[fingerprint(wording)].add(entry.id)
    cases = []
    for place, query, names, kind in _json_rows(decode(data)) if is_json else _table_rows(data):
        try:
            check_question(query)
        except QuestionError as error:
            raise CasesError(f"{place}：{error}") from error
        expected: set[str] = set()
        for name in names:
            found = {name} if name in ids else by_wording[fingerprint(name)]
            if not found and name.lower() not in NO_ANSWER:
                raise CasesError(f"{place}：知识库里没有“{name}”。请填写标准问题或编号；不该回答的问题请留空。")
            expected |= found
        cases.append(Case(query, frozenset(expected), kind))
    if not cases:
        raise CasesError("文件里没有测试问题。请用“问题”“标准问题”两列的表格。")
    return cases


def _json_rows(text: str) -> Iterator[Row]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            query, expected = record["query"].strip(), record["expected"]
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            example = '{"query": "怎么退钱", "expected": "如何申请退款"}'
            raise CasesError(f"第 {number} 行无法读取。每行应当形如 {example}。") from error
        names = expected if isinstance(expected, list) else [expected]
        yield f"第 {number} 行", query, [str(name) for name in names], str(record.get("kind", ""))


def _table_rows(data: bytes) -> Iterator[Row]:
    """Yield the rows under a header, or with none the first two columns. Each sheet may have its own header."""
    rows = read_rows(data)
    headers = {at: columns for at, (_, cells) in enumerate(rows) if (columns := _columns(cells))}
    if not headers and all(len(cells) < 2 for _, cells in rows):
        raise CasesError("文件只有一列。请在第二列填写每个问题应当命中的标准问题，表头写“问题”“标准问题”。")
    columns = [0, 1, None]
    for at, (place, cells) in list(enumerate(rows))[min(headers, default=0) :]:
        if at in headers:
            columns = headers[at]
            continue
        query, expected, kind = ("" if column is None or column >= len(cells) else cells[column] for column in columns)
        yield place, query, [name.strip() for name in re.split(r"\n|\||##", expected)], kind


def _columns(cells: list[str]) -> list[int | None] | None:
    names = [fingerprint(cell) for cell in cells]
    found = [next((at for at, name in enumerate(names) if it.fullmatch(name)), None) for it in (QUERY, EXPECTED, KIND)]
    return None if None in found[:2] else found
