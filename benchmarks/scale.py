"""Time and memory as a FAQ grows: `python -m benchmarks.scale`. Linux.

The FAQ is `general`, padded with everyday utterances from the corpus. Its 1,500 test questions are asked.
"""

import lzma
import random
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.markdown import print_table
from benchmarks.processes import measure, qa_bot
from benchmarks.tasks import DATA, Task, suite
from qa_bot.faq import Entry, write_faq


def lines(*names: str) -> list[str]:
    texts = [lzma.decompress((DATA / "corpus" / name).read_bytes()).decode() for name in names]
    found = sorted({line.partition("\t")[0] for text in texts for line in text.splitlines()})
    return random.Random(0).sample(found, len(found))


def rows(folder: Path) -> Iterator[list[object]]:
    general = suite("general")
    questions = lines("massive.tsv.xz", "crosswoz.tsv.xz", "kdconv.txt.xz", "tatoeba.tsv.xz")
    prose = "".join(lines("laws.txt.xz", "zhwiki.txt.xz", "zhwiki-rest.txt.xz"))
    for size, length in (len(general.entries), 0), (10_000, 0), (100_000, 0), (10_000, 100), (100_000, 100):
        padding = [
            Entry(f"p{n}", question, prose[n * length : (n + 1) * length] or f"答案 {n}")
            for n, question in enumerate(questions[: size - len(general.entries)])
        ]
        task = Task("scale", (*general.entries, *padding), general.cases)
        (folder / "faq.jsonl").write_bytes(write_faq(task.entries, "jsonl", ""))
        run = measure(qa_bot(folder / "faq.jsonl"), task)
        answers = f"{length} characters" if length else "placeholders"
        yield [size, answers, f"{run.milliseconds:.2f}", run.start, run.megabytes, run.figures["top-1"]]


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        header = ["entries", "answers", "ms per question", "s to first answer", "peak MB", "top-1"]
        print_table(header, rows(Path(temporary)), digits=1)
