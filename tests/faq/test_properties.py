"""What holds for any file, on seeded random input."""

import csv
import json
import re
from contextlib import suppress
from dataclasses import replace
from io import StringIO

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from qa_bot.faq import Entry, FaqError, plan_import, read_faq, write_faq
from qa_bot.faq.markup import to_html, to_text

seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=200, phases=[Phase.explicit, Phase.generate]
)

PIECES = [
    *'\n\n\n\t ,,;|"#*-:?<>[]{}()\\`\0😀',
    *["问题", "答案", "相似问", "分类", "失效日期", "id", "怎么退款？", "可以。", "问：", "答：", "1. ", "一、", "## "],
    *["```", "**", "<p>", "</p>", "<a href=", "javascript:", '{"q": "', '", "a": "', '"}', "\\ud800", "- q: ", "|-|"],
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
storable = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), min_size=1).filter(str.strip)
wordings = storable.filter(lambda text: "\n" not in text)
entries = st.builds(
    Entry,
    id=st.just(""),
    question=storable,
    answer=storable,
    similar=st.lists(wordings, max_size=3).map(tuple),
    counter_examples=st.lists(wordings, max_size=2, unique=True).map(tuple),
    other_answers=st.lists(storable, max_size=2).map(tuple),
    category=st.just("") | storable,
    enabled=st.booleans(),
    valid_until=st.none() | st.dates(),
)


def numbered(found):
    return tuple(replace(e, id=str(n)) for n, e in enumerate(found, 1))


@seeded
@given(st.binary(max_size=60) | texts.map(str.encode) | texts.map(lambda text: f"问题,答案,相似问\n{text}".encode()))
def test_any_file_is_refused_or_gives_sound_entries(data):
    with suppress(FaqError):
        reading = read_faq(data)

        assert len({entry.id for entry in reading.entries}) == len(reading.entries)
        assert all(entry.question.strip() and entry.answer.strip() for entry in reading.entries)
        assert not re.search("[\0\ud800-\udfff]", "".join(f"{e.question}{e.answer}" for e in reading.entries))
        stored = plan_import([], reading).added
        assert plan_import(stored, reading).unchanged == len(stored)


@seeded
@given(st.lists(st.text('甲乙ab ,;\t\n"“', max_size=12), min_size=1, max_size=6), st.sampled_from(",\t;"))
def test_each_row_of_a_well_formed_table_is_an_entry_or_is_reported(answers, delimiter):
    rows = [(f"第{n}个怎么办", answer) for n, answer in enumerate(["好", *answers])]
    csv.writer(output := StringIO(), delimiter=delimiter).writerows([("问题", "答案"), *rows])

    reading = read_faq(output.getvalue().encode())

    assert [(e.question, e.answer) for e in reading.entries] == [(q, a.strip()) for q, a in rows if a.strip()]
    assert len(reading.entries) + len(reading.skipped) == len(rows)


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "怎么退？", "可以", "user", "qa-bot:x"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from("q a questions id related messages role nlu intent url 售后 怎么退？ origin".split()),  # noqa: SIM905
            inner,
            max_size=4,
        )
    ),
)


@seeded
@given(values)
def test_any_json_is_refused_or_gives_entries(value):
    with suppress(FaqError):
        assert read_faq(json.dumps(value).encode()).entries


@seeded
@given(st.lists(entries, min_size=1, max_size=3).map(numbered))
def test_any_faq_survives_export_to_json_lines(faq):
    assert read_faq(write_faq(faq, "jsonl", "mine")).entries == faq


@settings(seeded, max_examples=15)
@given(st.lists(entries, min_size=5, max_size=10).map(numbered))
def test_any_faq_survives_export_to_excel(faq):
    assert read_faq(write_faq(faq, "xlsx", "mine")).entries == faq


@seeded
@given(texts)
def test_any_answer_is_shown_with_its_words_and_no_script(text):
    html = to_html(f"开头{text}")

    assert "开头" in html
    assert "开头" in to_text(f"开头{text}")
    assert not re.search(r'<script|="javascript:', html)
