"""Joining the rows that belong to one entry."""

from collections.abc import Iterable

from cnsim.text import fingerprint
from qa_bot.faq.limits import MAX_WORDING_LENGTH
from qa_bot.faq.reading import Draft, Findings

_COMPARED = 20  # how many of an entry's answers a new one is compared with, to keep the time linear


def join_rows(drafts: Iterable[Draft], findings: Findings) -> list[Draft]:
    """Join rows with one question, and rows with one id and no other answer.

    Ids alone join nothing, since many files count from 1 on every sheet. Questions that differ only in punctuation are
    one, unless the file tells them apart by id. An export's rows are entries already.
    """
    kept: list[Draft] = []
    by_question: dict[str, Draft] = {}
    by_id: dict[tuple[str, str], Draft] = {}
    drafts = list(drafts)
    has_ids = all(draft.id for draft in drafts)
    for draft in drafts:
        if not draft.wordings:
            kept.append(draft)
            continue
        key = draft.wordings[0] if has_ids else fingerprint(draft.wordings[0][:MAX_WORDING_LENGTH])
        first = by_id.get((draft.id, draft.category)) if draft.id else None
        if first is None or draft.answers not in ([], first.answers):
            first = by_question.get(key)
        if first is None or draft.origin:
            kept.append(first := draft)
        else:
            _join(first, draft, findings)
        by_question.setdefault(key, first)
        by_id[draft.id, draft.category] = first
    return kept


def _join(first: Draft, draft: Draft, findings: Findings) -> None:
    if first.answers and draft.answers and draft.answers[0] not in first.answers[:_COMPARED]:
        findings.note(
            draft.place, f"与{first.place}是同一个问题，答案却不同。两个答案都已保留，请选定一个", draft.wordings[0]
        )
    elif draft.wordings == first.wordings[:1]:
        findings.note(draft.place, f"与{first.place}是同一个问题，已合并", draft.wordings[0])
    first.wordings += draft.wordings
    first.answers += [answer for answer in draft.answers if answer not in first.answers[:_COMPARED]]
    first.counter_examples += draft.counter_examples
    first.related += draft.related
    first.category = first.category or draft.category
    first.enabled = draft.enabled if first.enabled is None else first.enabled
    first.valid_from, first.valid_until = first.valid_from or draft.valid_from, first.valid_until or draft.valid_until
