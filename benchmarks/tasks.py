"""The FAQs and questions that the ranker is fitted and measured on. They are read in place, from ../shared/data."""

import csv
import json
import random
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from cnsim.encoder import Encoder
from qa_bot.faq import Entry, read_faq, read_rows
from qa_bot.ranking.cases import read_cases
from qa_bot.ranking.evaluation import Case

ROOT = Path(__file__).parent.parent
DATA = ROOT.parent / "shared/data"
PUBLIC = ("telecom", "assistant", "bank", "medical", "general", "english")
FITTED = ("railway", "sample", "insurance", "shop")  # FAQs with model-written messages
HELD_OUT = "airline"

Pair = tuple[str, str]


class Task(NamedTuple):
    name: str
    entries: tuple[Entry, ...]
    cases: list[Case]


def encoder_named(name: str | None) -> Encoder | None:
    return Encoder(name, user_cache_path("qa-bot") / "benchmarks") if name else None


def suite_faq(name: str) -> Path:
    return DATA / "faq-suite" / name / "faq.jsonl"


def suite(name: str, split: str = "test") -> Task:
    """Return a task of the suite, with its `test` or `fit` questions."""
    entries = read_faq(suite_faq(name)).entries
    return Task(name, entries, read_cases(suite_faq(name).with_name(f"{split}.jsonl"), entries))


def written(name: str) -> Task:
    """Return a real FAQ with the messages of training_data/messages."""
    path, questions_by_label = _FAQS[name]
    entries, questions = read_faq(path).entries, questions_by_label(path)
    records = list(map(json.loads, (ROOT / f"training_data/messages/{name}.jsonl").read_text("utf-8").splitlines()))
    for record in records:
        record["expected"] = [questions.get(label, label) for label in record["expected"] or []]
    return Task(f"{name} (written)", entries, read_cases("\n".join(map(json.dumps, records)).encode(), entries))


def read_pairs(name: str) -> dict[str, list[Pair]]:
    """Return the pairs of one of the test files, under their headings."""
    pairs: dict[str, list[Pair]] = {}
    for line in (ROOT / f"tests/cnsim/data/{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            section = pairs.setdefault(line.strip("[]"), [])
        elif line and not line.startswith("#"):
            a, b = line.split(" | ")
            section.append((a, b))
    return pairs


def twins() -> list[Task]:
    """Return FAQs of 50 entries, each asked either in other words or with a conflict, which has no answer."""
    named = [read_pairs("conflict_pairs"), read_pairs("conflict_pairs_reworded")]
    pairs = [(kind, *pair) for file in named for kind, some in file.items() for pair in some]
    random.Random(0).shuffle(pairs)
    tasks = []
    for start in range(0, len(pairs), 50):
        some = pairs[start : start + 50]
        entries = tuple(Entry(stored, stored, "") for stored in dict.fromkeys(stored for _, _, stored in some))
        cases = [Case(query, frozenset([stored] if kind == "same" else []), kind) for kind, query, stored in some]
        tasks.append(Task("twins", entries, cases))
    return tasks


def shrunk(task: Task, size: int, copies: int) -> list[Task]:
    """Return FAQs of a few of a task's entries, with their questions and a third that they do not answer."""
    chance, tasks = random.Random(size), []
    asked = {id for case in task.cases for id in case.expected}
    for _ in range(copies):
        entries = tuple(chance.sample([entry for entry in task.entries if entry.id in asked], size))
        ids = {entry.id for entry in entries}
        cases = [replace(case, expected=case.expected & ids) for case in chance.sample(task.cases, len(task.cases))]
        answerable = [case for case in cases if case.expected][: 2 * size]
        others = [case for case in cases if not case.expected][: (len(answerable) + 1) // 2]
        tasks.append(Task(f"{size} entries", entries, answerable + others))
    return tasks


def _by_record(encoding: str) -> Callable[[Path], dict[str, str]]:
    def questions(path: Path) -> dict[str, str]:
        with path.open(encoding=encoding, newline="") as file:
            return {str(number): row[0] for number, row in enumerate(csv.reader(file), 1) if row}

    return questions


# name: (the FAQ, the question that each label stands for where a label is not an id or a question)
_FAQS: dict[str, tuple[Path, Callable[[Path], dict[str, str]]]] = {
    "railway": (suite_faq("railway"), lambda path: {}),
    "sample": (ROOT / "faq_data/sample.csv", lambda path: {}),
    "insurance": (DATA / "owner-files/insurance-big5.csv", _by_record("cp950")),
    "shop": (DATA / "owner-files/shop-headerless.csv", _by_record("utf-8-sig")),
    "airline": (
        DATA / "owner-files/airline-faq.xlsx",
        lambda path: {row[0]: row[1].removeprefix("问：") for _, row in read_rows(path)},
    ),
}
