"""The health check: what in a FAQ makes the bot answer worse."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from cnsim import Similarity
from cnsim.text import fingerprint
from qa_bot.faq.entry import Entry
from qa_bot.faq.markup import to_text
from qa_bot.learning.findings import TITLES, Finding
from qa_bot.learning.overlaps import Overlaps
from qa_bot.ranking.reading import Reader
from qa_bot.ranking.tuning import Tuning

PLACEHOLDER = re.compile("(暂无|待补充|待填写|待定|待更新|待完善)(答案|内容)?|答案|todo|tbd|x{2,}|[\\W_]*")


def examine(entries: Sequence[Entry], similarity: Similarity, tuning: Tuning, today: date) -> list[Finding]:
    """Return the findings, the gravest kind first. Entries that are off are left alone."""
    enabled = [entry for entry in entries if entry.enabled]
    findings = [finding for entry in enabled for finding in _within(entry, today)]
    if current := [entry for entry in enabled if (entry.valid_until or today) >= today]:
        findings += Overlaps(current, similarity, Reader(tuning)).findings()
    return sorted(findings, key=lambda finding: list(TITLES).index(finding.kind))


def _within(entry: Entry, today: date) -> Iterator[Finding]:
    if entry.valid_until and entry.valid_until < today:
        yield Finding("expired", (entry,))
    elif entry.other_answers:
        yield Finding("conflict", (entry,))
    elif (
        len(entry.answer) < 30
        and "![" not in entry.answer
        and PLACEHOLDER.fullmatch(fingerprint(to_text(entry.answer)))
    ):
        yield Finding("empty", (entry,))
