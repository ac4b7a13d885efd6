"""jieba's dictionary, with the words that it lacks."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from types import ModuleType

# As frequent as an everyday word of the stock dictionary, which counts 60 million in all.
_COMMON = 1000
# The stock counts come from old news, which reads 没收到 as "confiscate" + 到, and 会上征信 as "at the meeting".
_COUNTS = (("收到", 20000, "v"), ("没收", 100, "v"), ("会上", 100, "t"))


@cache
def dictionary() -> ModuleType:
    """Return rjieba, with our words added. Importing it builds a tagger, and a second would take 25 MB more."""
    import rjieba

    jieba: ModuleType = rjieba
    for word, tag in own_tags().items():
        jieba.add_word(word, max(jieba.suggest_freq(word), _COMMON), tag)
    for word, count, tag in _COUNTS:
        jieba.add_word(word, count, tag)
    for row in read_rows("kinds.txt"):
        for word in "/".join(row).split("/"):
            if not jieba.has_word(word):
                jieba.add_word(word, max(jieba.suggest_freq(word), _COMMON), "n")
    for name in ("antonyms.txt", "converses.txt", "synonyms.txt"):
        for row in read_rows(name):
            _add_group(jieba, [word for word in row if not word.isascii()])
    return jieba


@cache
def own_tags() -> dict[str, str]:
    """Return the tags of our words. They are applied afterwards, as rjieba keeps its tag for a word that it has."""
    return {row[0]: row[1] for row in read_rows("words.txt")}


def _add_group(jieba: ModuleType, words: list[str]) -> None:
    """Add the words of a group of synonyms or antonyms, tagged like the first that is known."""
    if new := [word for word in words if not jieba.has_word(word)]:
        tag = next((own_tags().get(word) or jieba.tag(word, False)[0][1] for word in words if word not in new), "n")
        for word in new:
            jieba.add_word(word, jieba.suggest_freq(word), tag)


def read_rows(name: str) -> Iterator[list[str]]:
    """Return the lines of a shipped list, split at spaces, without comments."""
    lines = files("cnsim").joinpath("data", name).read_text(encoding="utf-8").splitlines()
    return filter(None, (line.partition("#")[0].split() for line in lines))
