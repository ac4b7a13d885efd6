"""From drafts to entries: tidy the text, join the rows of one entry, refuse the incomplete, and give ids."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from cnsim.text import fingerprint
from qa_bot.faq.entry import Entry
from qa_bot.faq.joining import join_rows
from qa_bot.faq.limits import MAX_ANSWER_LENGTH, MAX_CATEGORY_LENGTH, MAX_WORDING_LENGTH, MAX_WORDINGS
from qa_bot.faq.markup import from_html, is_html
from qa_bot.faq.reading import Draft, FaqError, Findings, Reading, Remark

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # PostgreSQL refuses the first, and UTF-8 the others
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1f\x7f\ud800-\udfff\u200b\u2060\ufeff]")
_BREAKS = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_GARBLED = re.compile(r"\ufffd|锟斤拷|^[? ]+$")
_NO_VALUE = {"", "无", "無", "暂无", "-", "/", "—", "N/A", "n/a", "null", "NULL", "nan"}  # in a list, not an answer


def collect(findings: Findings) -> Reading:
    """Return the reading of a file."""
    _check_size(findings.drafts)
    drafts = list(_complete(join_rows(map(_tidy, findings.drafts), findings), findings))
    ids = _ids(drafts)
    entries = tuple(_entries(drafts, ids))
    skipped, notes = _in_order(findings.skipped), _in_order(findings.notes)
    return Reading(entries, skipped, notes, tuple(findings.columns.values()), tuple(drafts))


def _in_order(remarks: list[Remark]) -> tuple[Remark, ...]:
    """Sort by number within each sheet: one step finds the rows without an answer, another those with a bad date."""
    sheets: dict[str, int] = {}

    def position(remark: Remark) -> tuple[int, list[int]]:
        sheet = sheets.setdefault(remark.place.partition("第 ")[0], len(sheets))
        return sheet, [int(number) for number in re.findall(r"第 (\d{1,9}) ", remark.place)]

    return tuple(sorted(remarks, key=position))


def _check_size(drafts: list[Draft]) -> None:
    """Count before the costly steps. A standard question that heads each row of its entry counts once."""
    if sum(len(draft.wordings) + len(draft.counter_examples) for draft in drafts) > MAX_WORDINGS:
        total = len({text for draft in drafts for text in draft.wordings + draft.counter_examples if text})
        if total > MAX_WORDINGS:
            raise FaqError.too_large(f"文件里有 {total:,} 条问法，超过了 {MAX_WORDINGS:,} 条的上限")


def _line(text: str) -> str:
    return " ".join((text if text.isprintable() else _INVISIBLE.sub("", text)).split())


def _lines(texts: list[str]) -> list[str]:
    return [line for line in map(_line, texts) if line not in _NO_VALUE] if texts else texts


def _tidy(draft: Draft) -> Draft:
    if draft.origin:
        for texts in (draft.wordings, draft.answers, draft.counter_examples, draft.related):
            texts[:] = [_UNSTORABLE.sub("", text) for text in texts if text.strip()]
        draft.id, draft.category = _line(draft.id), _UNSTORABLE.sub("", draft.category)
        return draft
    draft.wordings = [line for line in map(_line, draft.wordings[:1]) if line] + _lines(draft.wordings[1:])
    draft.counter_examples, draft.related = _lines(draft.counter_examples), _lines(draft.related)
    draft.id, draft.category = _line(draft.id), _line(draft.category)
    draft.answers = [answer for answer in map(_answer, draft.answers) if answer]
    return draft


def _answer(text: str) -> str:
    if not text.isprintable():
        text = _BREAKS.sub("\n", _INVISIBLE.sub("", text)).replace("\xa0", " ")
    if text.startswith("routeDirectReply#"):  # Chatopera's jump to a dialogue
        return ""
    return from_html(text) if len(text) <= MAX_ANSWER_LENGTH and is_html(text) else text.strip()


def _fault(draft: Draft) -> str | None:
    if not draft.wordings:
        return "没有问题"
    if not draft.answers:
        return "没有答案"
    if draft.valid_from and draft.valid_until and draft.valid_from > draft.valid_until:
        return "生效日期晚于失效日期"
    if len(draft.category) > MAX_CATEGORY_LENGTH:
        return f"分类超过了 {MAX_CATEGORY_LENGTH} 字"
    if max(map(len, [*draft.wordings, *draft.counter_examples])) > MAX_WORDING_LENGTH:
        return f"问题超过了 {MAX_WORDING_LENGTH:,} 字"
    if max(map(len, draft.answers)) > MAX_ANSWER_LENGTH:
        return f"答案超过了 {MAX_ANSWER_LENGTH:,} 字"
    if not draft.origin and _GARBLED.search(draft.wordings[0]):
        return "问题是乱码，文字在保存时已经丢失。请从原始文件另存为 .xlsx"
    return None


def _complete(drafts: Iterable[Draft], findings: Findings) -> Iterator[Draft]:
    for draft in drafts:
        if fault := _fault(draft):
            findings.skip(draft.place, fault, " ".join(draft.wordings[:1] + draft.answers[:1]))
        else:
            yield draft


def _ids(drafts: list[Draft]) -> list[str]:
    """Return the file's own ids, and the lowest free numbers for entries that lack one or repeat one."""
    taken = {draft.id for draft in drafts}
    free = (number for number in map(str, count(1)) if number not in taken)
    seen = {""}
    for draft in drafts:
        draft.id = "" if draft.id in seen else draft.id
        seen.add(draft.id)
    return [draft.id or next(free) for draft in drafts]


def _entries(drafts: list[Draft], ids: list[str]) -> Iterator[Entry]:
    """Related entries are named by id or by question. What the file lacks stays in the draft, for a merge to find."""
    own = {draft.id for draft in drafts}
    questions = {}
    if any(name not in own for draft in drafts for name in draft.related):
        questions = {fingerprint(draft.wordings[0]): id_ for draft, id_ in zip(drafts, ids, strict=True)}
    for draft, id_ in zip(drafts, ids, strict=True):
        found = {name: name if name in own else questions.get(fingerprint(name)) for name in draft.related}
        draft.related = [name for name, target in found.items() if target is None]
        question, *similar = draft.wordings if draft.origin else dict.fromkeys(draft.wordings)
        answer, *others = draft.answers if draft.origin else dict.fromkeys(draft.answers)
        yield Entry(
            id=id_,
            question=question,
            answer=answer,
            similar=tuple(similar),
            counter_examples=tuple(dict.fromkeys(draft.counter_examples)),
            other_answers=tuple(others),
            category=draft.category,
            related=tuple(dict.fromkeys(target for target in found.values() if target and target != id_)),
            enabled=draft.enabled is not False,
            valid_from=draft.valid_from,
            valid_until=draft.valid_until,
        )
