"""The words and sentences that the vector table is made from."""

import lzma
import random
import re
from collections import Counter, defaultdict
from importlib import resources
from pathlib import Path

from cnsim.errors import CnsimError
from cnsim.lexicon.relations import read_list
from cnsim.text import normalise

CHINESE_WORDS = 52_000
ENGLISH_WORDS = 17_000
ENGLISH_SOURCE = "sentence-transformers/all-MiniLM-L6-v2"  # its vocabulary lists English words, commonest first
# corpus file: how many of its sentences to take
TALK = {"massive.tsv.xz": 16_000, "crosswoz.tsv.xz": 4_000, "kdconv.txt.xz": 8_000, "tatoeba.tsv.xz": 45_000}
PROSE = {
    "zhwiki.txt.xz": 14_000,
    "zhwiki-rest.txt.xz": 14_000,
    "cmrc2018.txt.xz": 5_000,
    "drcd.txt.xz": 6_000,
    "laws.txt.xz": 14_000,
    "howtocook.txt.xz": 3_000,
}


def sentences(corpus: Path, files: dict[str, int]) -> list[str]:
    """Return a repeatable sample of each file's short sentences and clauses, normalised."""
    sample: list[str] = []
    for name, count in files.items():
        with lzma.open(corpus / name, "rt", encoding="utf-8") as file:
            lines = [line.rstrip("\n").split("\t")[0] for line in file]
        pieces = lines if name in TALK else [piece for line in lines for piece in re.split("[。；：，！？ ]", line)]
        short = sorted({piece for piece in pieces if (4 if name in TALK else 8) <= len(piece) <= 32})
        sample += map(normalise, random.Random(0).sample(short, min(count, len(short))))
    return sample


def chinese_frequencies() -> Counter[str]:
    """Return the counts in jieba's dictionary."""
    counts: Counter[str] = Counter()
    for line in resources.files("jieba").joinpath("dict.txt").read_text("utf-8").splitlines():
        word, count, _ = line.split(" ")
        counts[normalise(word)] += int(count)
    return counts


def english_words() -> list[str]:
    """Return common English words, commonest first."""
    from transformers import AutoTokenizer

    ranks = AutoTokenizer.from_pretrained(ENGLISH_SOURCE).get_vocab()
    return [word for word in sorted(ranks, key=ranks.get) if re.fullmatch("[a-z]+", word)][:ENGLISH_WORDS]


def paraphrases(folder: Path) -> list[list[list[str]]]:
    """Return, for each file, its groups of normalised wordings that mean the same."""
    files = [path.read_text("utf-8").splitlines() for path in sorted(folder.glob("*.txt"))]
    if not files:
        raise CnsimError(f"{folder} has no .txt files of paraphrases. Give the checkout's training_data/paraphrases.")
    return [[list(map(normalise, line.split("|"))) for line in _filled(lines)] for lines in files]


def labelled(path: Path) -> list[list[str]]:
    """Return the texts of a corpus file, grouped by their label."""
    groups = defaultdict(list)
    with lzma.open(path, "rt", encoding="utf-8") as file:
        for line in file:
            text, _, label = line.rstrip("\n").partition("\t")
            if label:
                groups[label].append(normalise(text))
    return list(groups.values())


def listed(name: str) -> list[list[str]]:
    """Return the words of each line of one of cnsim's own lists."""
    return [line.replace("|", " ").split() for line in _filled(read_list(name))]


def _filled(lines: list[str]) -> list[str]:
    return [text for line in lines if (text := line.partition("#")[0].strip())]
