"""The rules for an entry that someone typed or sent."""

from collections.abc import Iterable
from dataclasses import replace

from cnsim.text import fingerprint
from qa_bot.faq.entry import Entry
from qa_bot.faq.limits import MAX_ANSWER_LENGTH, MAX_CATEGORY_LENGTH, MAX_WORDING_LENGTH
from qa_bot.store.errors import InvalidError
from qa_bot.store.tables import UNSTORABLE


def checked(entry: Entry) -> Entry:
    """Return the entry without blanks and repeats, or raise InvalidError."""
    question = _tidy(entry.question)
    entry = replace(
        entry,
        question=question,
        answer=_tidy(entry.answer),
        category=_tidy(entry.category),
        similar=_distinct(entry.similar, but=question),
        counter_examples=_distinct(entry.counter_examples),
        other_answers=_distinct(entry.other_answers, but=_tidy(entry.answer)),
        related=_distinct(entry.related, but=entry.id),
    )
    if not fingerprint(entry.question):
        raise InvalidError("标准问题不能为空。请填写问题后再保存。")
    if not entry.answer:
        raise InvalidError(f"问题“{question[:40]}”没有答案。请填写答案后再保存。")
    if len(entry.answer) > MAX_ANSWER_LENGTH:
        raise InvalidError(f"答案不能超过 {MAX_ANSWER_LENGTH} 个字。请缩短，或拆成几条问答。")
    for text in (*entry.wordings, *entry.counter_examples):
        if len(text) > MAX_WORDING_LENGTH:
            raise InvalidError(f"“{text[:20]}……”超过了 {MAX_WORDING_LENGTH} 个字。请缩短后再保存。")
    if len(entry.category) > MAX_CATEGORY_LENGTH:
        raise InvalidError(f"分类不能超过 {MAX_CATEGORY_LENGTH} 个字。请缩短后再保存。")
    if entry.valid_from and entry.valid_until and entry.valid_from > entry.valid_until:
        raise InvalidError("生效日期晚于失效日期。请修改其中一个。")
    return entry


def _tidy(text: str) -> str:
    return UNSTORABLE.sub("", text).replace("\r\n", "\n").strip()


def _distinct(texts: Iterable[str], but: str = "") -> tuple[str, ...]:
    return tuple(text for text in dict.fromkeys(map(_tidy, texts)) if text and text != but)
