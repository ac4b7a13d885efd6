"""Time and memory as a FAQ grows: `python -m benchmarks.scale`. Linux.

The FAQ is `general`, padded with everyday utterances from the corpus. Its 1,500 test questions are asked.
"""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.large_faqs import made_up
from benchmarks.markdown import print_table
from benchmarks.processes import measure, qa_bot
from benchmarks.tasks import Task, suite
from qa_bot.faq import write_faq


def rows(folder: Path) -> Iterator[list[object]]:
    general = suite("general")
    for size, length in (len(general.entries), 0), (10_000, 0), (100_000, 0), (10_000, 100), (100_000, 100):
        task = Task("scale", (*general.entries, *made_up(size - len(general.entries), length)), general.cases)
        (folder / "faq.jsonl").write_bytes(write_faq(task.entries, "jsonl", ""))
        run = measure(qa_bot(folder / "faq.jsonl"), task)
        answers = f"{length} characters" if length else "placeholders"
        yield [size, answers, f"{run.milliseconds:.2f}", run.start, run.megabytes, run.figures["top-1"]]


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        header = ["entries", "answers", "ms per question", "s to first answer", "peak MB", "top-1"]
        print_table(header, rows(Path(temporary)), digits=1)
