"""Writing a test set as a file that `qa-bot eval` reads."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Literal

from qa_bot.faq import write_sheets
from qa_bot.ranking.evaluation import Case


def write_cases(cases: Sequence[Case], questions: Mapping[str, str], format: Literal["xlsx", "jsonl"]) -> bytes:
    """Name the expected entries by their questions, which hold for a FAQ file as well as for the bot."""
    if format == "jsonl":
        records = ({"query": it.query, "expected": _names(it, questions), "kind": it.kind} for it in cases)
        return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()
    # In a cell these marks part one name from the next. A question is recognised without its punctuation.
    rows = [
        (it.query, "\n".join(re.sub(r"\n|\||##", " ", name) for name in _names(it, questions)), it.kind) for it in cases
    ]
    return write_sheets({"测试集": [("问题", "标准问题", "类型"), *rows]})


def _names(case: Case, questions: Mapping[str, str]) -> list[str]:
    return sorted(questions[id] for id in case.expected)
