"""FAQs of any size, of everyday sentences with passages of laws and encyclopedia articles for answers."""

import lzma
import random
from functools import cache

from benchmarks.tasks import DATA
from cnsim.text import fingerprint
from qa_bot.faq import Entry, write_faq

SIZES = (1_000, 10_000, 100_000)


def made_up(size: int, answer_length: int = 100) -> list[Entry]:
    """Return entries with one wording each. With no length, the answers are placeholders."""
    prose = _prose()
    return [
        Entry(
            f"p{n}",
            question,
            prose[n * answer_length : (n + 1) * answer_length].strip() or f"答案 {n}",
            category=f"分类{n % 50}",
        )
        for n, question in enumerate(_questions()[:size])
    ]


def faq_file(size: int) -> bytes:
    return write_faq(made_up(size), "jsonl", "")


def unseen_questions(how_many: int) -> list[str]:
    """Return sentences of the same kind that none of these FAQs holds."""
    return _questions()[-how_many:]


@cache
def _questions() -> list[str]:
    lines = _lines("massive.tsv.xz", "crosswoz.tsv.xz", "kdconv.txt.xz", "tatoeba.tsv.xz")
    return list({fingerprint(line): line for line in lines}.values())


@cache
def _prose() -> str:
    return "".join(_lines("laws.txt.xz", "zhwiki.txt.xz", "zhwiki-rest.txt.xz"))


def _lines(*names: str) -> list[str]:
    texts = [lzma.decompress((DATA / "corpus" / name).read_bytes()).decode() for name in names]
    found = sorted({line.partition("\t")[0] for text in texts for line in text.splitlines()})
    return random.Random(0).sample(found, len(found))
