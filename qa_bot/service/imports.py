"""Importing a file: the same preview and the same transaction for the page, the API and the command line."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from qa_bot.errors import UserError
from qa_bot.faq import MAX_WORDINGS, Entry, FaqError, Plan, Reading, plan_import, read_faq
from qa_bot.resources import resource
from qa_bot.store.bots import Bot
from qa_bot.store.editing import Author
from qa_bot.store.errors import ConflictError
from qa_bot.store.rows import Stored
from qa_bot.store.store import Store
from qa_bot.store.uploads import Stage

Columns = Mapping[str, str] | None


@dataclass(frozen=True, slots=True)
class Preview:
    """What a file holds, and what importing it does to that version of the FAQ."""

    reading: Reading
    plan: Plan
    version: int
    entries: list[Entry]  # the FAQ afterwards
    samples: int = 0  # of the removed entries

    def as_dict(self) -> dict[str, Any]:
        """Return the figures as JSON data. "entries" counts the file's, and "total" the FAQ's afterwards."""
        return {
            "entries": len(self.reading.entries),
            "added": len(self.plan.added),
            "changed": len(self.plan.changed),
            "removed": len(self.plan.removed),
            "unchanged": self.plan.unchanged,
            "total": len(self.entries),
            "skipped": [asdict(remark) for remark in self.reading.skipped],
            "notes": [asdict(remark) for remark in (*self.reading.notes, *self.plan.notes)],
        }

    @property
    def summary(self) -> str:
        """The figures in a sentence."""
        plan, samples = self.plan, f"（其中 {self.samples} 条是示例）" if self.samples else ""
        return (
            f"新增 {len(plan.added)} 条，修改 {len(plan.changed)} 条，删除 {len(plan.removed)} 条{samples}，"
            f"跳过 {len(self.reading.skipped)} 处"
        )


class Imports:
    """`source` is a file's bytes or its path, and `columns` overrides which column is taken for what.

    With `create`, a bot that does not exist counts as an empty one.
    """

    def __init__(self, store: Store, await_index: Callable[[str], None]) -> None:
        self._store, self._await_index = store, await_index

    def preview(
        self,
        bot: str,
        source: bytes | Path,
        name: str,
        columns: Columns = None,
        replace: bool = False,
        create: bool = False,
    ) -> Preview:
        """Say what `apply` would do."""
        reading = read_faq(source, name=name, columns=columns)
        if create and not self._exists(bot):
            plan = plan_import([], reading)
            return Preview(reading, plan, 0, list(plan.added))
        return _compare(reading, *self._store.entries.read(bot), replace)

    def apply(
        self,
        bot: str,
        source: bytes | Path,
        name: str,
        columns: Columns = None,
        replace: bool = False,
        author: Author = "admin",
        expected_version: int | None = None,
        create: bool = False,
        report: Callable[[Stage], None] = lambda stage: None,
    ) -> Preview:
        """Import in one transaction, unless the FAQ is no longer at `expected_version`."""
        reading = read_faq(source, name=name, columns=columns)
        if create and not self._exists(bot):
            self._store.bots.create(bot)
        report("comparing")
        preview = _compare(reading, *self._store.entries.read(bot), replace)  # before the lock, to hold it briefly
        report("saving")
        with self._store.entries.editing(bot) as edit:
            if expected_version not in (None, edit.bot.version):
                raise ConflictError("预览之后，问答又被修改过，所以这次没有导入。请重新预览后再导入。")
            if edit.bot.version != preview.version:
                preview = _compare(reading, edit.bot, edit.read(), replace)
            plan = preview.plan
            put = [*plan.added, *(after for _, after in plan.changed)]
            note = f"{'替换' if replace else '追加'}导入 {name}"
            edit.save(author, note, put, remove=(entry.id for entry in plan.removed))
        return preview

    def start(
        self, token: str, columns: Columns = None, replace: bool = False, expected_version: int | None = None
    ) -> None:
        """Import an upload in the background. `store.uploads.progress` says how it goes."""
        upload = self._store.uploads.get(token)
        report = partial(self._store.uploads.report, token)

        def run() -> None:
            try:
                done = self.apply(
                    upload.bot, upload.data, upload.name, columns, replace, "admin", expected_version, report=report
                )
            except UserError as error:
                report("failed", str(error))
            except Exception:
                report("failed", "导入时程序出错，原有问答完好。请把服务器日志交给管理员。")
                raise
            else:
                try:
                    self._await_index(upload.bot)  # so that the owner's first test question finds the new entries
                finally:
                    report("done", done.summary)

        if self._store.uploads.claim(token):
            threading.Thread(target=run, daemon=False).start()  # a clean stop waits for it

    def _exists(self, bot: str) -> bool:
        return any(other.name == bot for other in self._store.bots.all())


def sample_entries() -> tuple[Entry, ...]:
    """Return the FAQ that a first run serves."""
    return plan_import([], read_faq(resource("faq_data") / "sample.csv")).added


def _compare(reading: Reading, bot: Bot, stored: dict[str, Stored], replacing: bool) -> Preview:
    """Plan an import. Sample entries that the owner never edited make way for it."""
    faq = {id: item.entry for id, item in stored.items() if not item.sample}
    plan = plan_import(faq.values(), reading, replace=replacing, origin=bot.origin, next_id=bot.next_id)
    faq |= {entry.id: entry for entry in (*(after for _, after in plan.changed), *plan.added)}
    for entry in plan.removed:
        del faq[entry.id]
    if (wordings := sum(len(entry.wordings) for entry in faq.values())) > MAX_WORDINGS:
        raise FaqError(
            f"导入后将有 {wordings} 个问法，超过了 {MAX_WORDINGS} 个的上限。请改用替换，或导入另一个机器人。"
        )
    samples = tuple(item.entry for item in stored.values() if item.sample)
    plan = replace(plan, removed=(*samples, *plan.removed))
    return Preview(reading, plan, bot.version, list(faq.values()), len(samples))
