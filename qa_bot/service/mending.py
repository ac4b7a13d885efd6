"""Mending what the health check finds. Each mend is one version."""

from dataclasses import replace

from qa_bot.faq import Entry
from qa_bot.learning.findings import Finding
from qa_bot.learning.teaching import merged, with_similar, without
from qa_bot.service.service import Service
from qa_bot.store.checking import checked
from qa_bot.store.entries import no_such_entry
from qa_bot.store.errors import ConflictError
from qa_bot.store.rows import Stored


def keep_answer(service: Service, bot: str, entry_id: str, number: int, finding_key: str) -> None:
    """Leave an entry with one of its several answers, if they are still those of the finding that the owner saw."""
    stored = service.store.entries.get(bot, entry_id)
    answers = dict(enumerate((stored.entry.answer, *stored.entry.other_answers)))
    if Finding("conflict", (stored.entry,)).key != finding_key or number not in answers:
        raise ConflictError("这条问答刚被修改过。请返回上一页，刷新后再选。")
    service.store.entries.update(bot, replace(stored.entry, answer=answers[number], other_answers=()), stored.revision)


def merge(service: Service, bot: str, kept_id: str, other_id: str) -> None:
    """Give one entry the other's questions and delete the other. Links and test questions follow."""
    with service.store.entries.editing(bot) as edit:
        stored = edit.read()
        kept, other = _pair(stored, kept_id, other_id)
        linking = [
            it.entry
            for it in stored.values()
            if other_id in it.entry.related and it.entry.id not in (kept_id, other_id)
        ]
        relinked = [
            replace(it, related=tuple(kept_id if id == other_id else id for id in it.related)) for it in linking
        ]
        put = [checked(entry) for entry in (merged(kept, other), *relinked)]
        edit.save("admin", f"把“{other.question}”并入“{kept.question}”", put, remove=[other_id])
    # The deleted entry stays expected too, in case the merge is undone.
    cases = (case for case in service.store.cases.all(bot) if other_id in case.expected)
    service.store.cases.save(bot, [replace(case, expected=case.expected | {kept_id}) for case in cases])


def move(service: Service, bot: str, wording: str, source_id: str, target_id: str) -> None:
    """Move a similar question from one entry to another."""
    with service.store.entries.editing(bot) as edit:
        source, target = _pair(edit.read([source_id, target_id]), source_id, target_id)
        # A browser sends a line break as CR LF.
        moving = [text for text in source.similar if text.split() == wording.split()]
        if not moving:
            raise ConflictError("这个相似问已经被修改或移走了。请返回上一页并刷新。")
        put = [without(source, moving), checked(with_similar(target, moving))]
        edit.save("admin", f"把相似问“{moving[0]}”移到“{target.question}”", put)


def _pair(stored: dict[str, Stored], a: str, b: str) -> tuple[Entry, Entry]:
    if a == b or a not in stored or b not in stored:
        raise no_such_entry()
    return stored[a].entry, stored[b].entry
