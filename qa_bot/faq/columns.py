"""Which column of a table holds what."""

import re
from collections.abc import Callable, Sequence

from qa_bot.faq.cells import read_switch
from qa_bot.faq.dates import read_date, read_period
from qa_bot.faq.header_rows import SERIAL, named_roles
from qa_bot.faq.headers import Name, recognise
from qa_bot.faq.phrasing import CHINESE, asks
from qa_bot.faq.reading import ORIGIN_PREFIX

Sample = Sequence[Sequence[str]]  # the first filled cells of each column

_SEVERAL = {"question": "similar", "answer": "other_answers"}  # what a second column of that name holds
_PARSERS: dict[str, Callable[[str], object]] = {
    "enabled": read_switch,
    "valid_from": read_date,
    "valid_until": read_period,
}
_RECORD_KIND = re.compile(r"(?i)question|faq|qn?a|text|plain")  # a program's "type", as in schema.org
_WORDS = re.compile(r"[^\W\d_]")


def name_columns(headers: Sequence[str], sample: Sample) -> list[str]:
    """Return each column's field, by its header where that is known, else by its content."""
    fields = ["ignore"] * len(headers)
    names = [(name, index) for index, name in enumerate(map(recognise, headers)) if name]
    for name, index in sorted(names, key=lambda pair: (pair[0].rank, pair[1])):
        if not _fits(name, sample[index]):
            continue
        if name.field not in fields or name.field in ("similar", "counter_examples", "other_answers", "related"):
            fields[index] = name.field
        elif not name.vague and name.field in (*_SEVERAL, "category"):
            fields[index] = _SEVERAL.get(name.field, name.field)
    # Some products call an entry's own wording its 关联问题.
    stand_ins = [index for index, field in enumerate(fields) if field in ("similar", "related")]
    if "question" not in fields and stand_ins:
        fields[max(stand_ins, key=lambda index: len(sample[index]))] = "question"
    if ("question" in fields) != ("answer" in fields):
        _complete(fields, sample)
    if (
        "question" in fields and "answer" in fields and not any(named_roles(headers).values())
    ):  # such as name, description
        questions, answers = sample[fields.index("question")], sample[fields.index("answer")]
        if _share(questions, asks) < 0.2 and not _topics(questions, answers):
            return ["ignore"] * len(headers)
    return fields


def _fits(name: Name, cells: Sequence[str]) -> bool:
    """Whether a column holds what its header seems to say: a 状态 may be a switch, or anything else."""
    if name.field == "origin":
        return any(cell.startswith(ORIGIN_PREFIX) for cell in cells)
    if name.vague and name.field == "category" and all(map(_RECORD_KIND.fullmatch, cells)):
        return False
    if name.vague and name.field in _PARSERS:
        return _share(cells, lambda cell: _parses(_PARSERS[name.field], cell)) > 0.5
    return not name.vague or _share(cells, _WORDS.search if name.field == "similar" else bool) > 0.5


def _parses(parser: Callable[[str], object], cell: str) -> bool:
    try:
        parser(cell)
    except ValueError:
        return False
    return True


def _share(cells: Sequence[str], test: Callable[[str], object]) -> float:
    return sum(bool(test(cell)) for cell in cells) / max(len(cells), 1)


def _length(cells: Sequence[str]) -> float:
    return sum(map(len, cells)) / max(len(cells), 1)


def _is_phrase(cell: str) -> bool:
    return bool(CHINESE.search(cell) or re.match("[A-Za-z]+ [A-Za-z]", cell))


def _complete(fields: list[str], sample: Sample) -> None:
    """Find the one missing column of the two that every FAQ has."""
    free = [index for index in _full_columns(sample) if fields[index] == "ignore"]
    if "question" in fields:
        free = [index for index in free if index > fields.index("question")]
        if free and (len(free) == 1 or _share(sample[fields.index("question")], asks) >= 0.3):
            fields[_answer_among(free, sample)] = "answer"
    elif free := [index for index in free if _share(sample[index], _WORDS.search) > 0.5]:
        fields[max(free, key=lambda index: (_share(sample[index], asks), index < fields.index("answer")))] = "question"


def _answer_among(columns: Sequence[int], sample: Sample) -> int:
    """The first column that is not much shorter than the longest, nor a list of questions."""
    lengths = {index: _length(sample[index]) * (1.1 - _share(sample[index], asks)) for index in columns}
    return next(index for index in columns if lengths[index] >= max(lengths.values()) * 0.6)


def _full_columns(sample: Sample) -> list[int]:
    height = max(map(len, sample), default=0)
    return [index for index, cells in enumerate(sample) if cells and len(cells) >= height / 2]


def guess_columns(sample: Sample) -> list[str]:
    """Return the fields of a table without a known header: all "ignore" unless it looks like a FAQ."""
    fields = ["ignore"] * len(sample)
    full = _full_columns(sample)
    while len(full) > 2 and _share(sample[full[0]], SERIAL.fullmatch) > 0.8:
        del full[0]
    if len(full) < 2:
        return fields
    asking = {index: _share(sample[index], asks) for index in full}
    question = next(index for index in full if asking[index] >= max(asking.values()) / 2)
    others = [index for index in full if index > question] or full[:-1]
    answer = _answer_among(others, sample)
    if asking[question] < 0.2 and not (len(full) <= 3 and _topics(sample[question], sample[answer])):
        return fields
    fields[question], fields[answer] = "question", "answer"
    for index in range(len(sample)):
        cells = sample[index]
        if index < min(question, answer) and index in full and "category" not in fields:
            is_label = max(map(len, cells)) <= 20 and _share(cells, _WORDS.search) > 0.5
            fields[index] = "category" if is_label else "ignore"
        elif fields[index] == "ignore" and index in full and asking[index] > 0.5:
            fields[index] = "similar"
    return fields


def _topics(left: Sequence[str], right: Sequence[str]) -> bool:
    """Whether two columns with hardly a question in them are still topics and their explanations."""
    if _share(left, _is_phrase) <= 0.5 or _share(right, _is_phrase) <= 0.6:
        return False
    return _length(right) >= 10 or (len(left) < 5 and _length([*left, *right]) > 3)
