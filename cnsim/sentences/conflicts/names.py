"""One specific thing in place of another."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache

from cnsim.sentences.conflicts.alignment import ALIKE, SAME, Conflict, Side, otherwise_alike
from cnsim.sentences.conflicts.wording import Wording
from cnsim.text.dictionary import dictionary, read_rows
from cnsim.text.pinyin import syllables

_PROPER = frozenset({"ns", "nr", "nrt", "nrfg", "nt", "nz"})
_RARE = 2000  # occurrences in the 60 million words that jieba counted
_UNLIKE = 0.65  # a word score below which two rare words are seldom synonyms

# For each kind that a sentence names, where it names which member.
Members = dict[int, dict[int, int]]


@cache
def _kinds() -> dict[str, list[tuple[int, int]]]:
    """Return each listed word's kinds, and which member of the kind it is."""
    kinds: dict[str, list[tuple[int, int]]] = {}
    for kind, row in enumerate(read_rows("kinds.txt")):
        for member, spellings in enumerate(row):
            for word in spellings.split("/"):
                kinds.setdefault(word, []).append((kind, member))
    return kinds


def read_members(wording: Wording) -> Members:
    members: Members = {}
    kinds = _kinds()
    for piece in wording.pieces.keys() & kinds.keys():
        at = wording.pieces[piece]
        if piece == wording.words[at] or wording.words[at] not in kinds:
            for kind, member in kinds[piece]:
                members.setdefault(kind, {})[member] = at
    return members


def find_names(a: Side, b: Side, in_a: Members, in_b: Members) -> Iterator[Conflict]:
    """Yield two members of one kind, or two specific nouns that are all that the sentences differ in."""
    x, y = a.wording.words, b.wording.words
    listed: set[int] = set()
    for kind in sorted(in_a.keys() & in_b.keys()):
        listed.update(in_a[kind].values())
        own_a = sorted(i for member, i in in_a[kind].items() if member not in in_b[kind] and a.partner(i) is None)
        own_b = sorted(j for member, j in in_b[kind].items() if member not in in_a[kind] and b.partner(j) is None)
        yield from (Conflict("name", x[i], y[j]) for i in own_a for j in own_b if otherwise_alike(a, b, i, j, 0.55))

    for i, (j, score) in a.partners.items():
        if score < SAME and a.wording.letters[i] == "n" == b.wording.letters[j] and i not in listed:
            if _are_rivals(a, b, i, j, score) and _are_distinct(x[i], y[j]):
                yield Conflict("name", x[i], y[j])


def _are_rivals(a: Side, b: Side, i: int, j: int, score: float) -> bool:
    """Whether two unlisted nouns fill one place, and are too specific to be two words for one thing."""
    x, y = a.wording.words[i], b.wording.words[j]
    if i not in a.wording.content or j not in b.wording.content or x in b.wording.pieces or y in a.wording.pieces:
        return False
    if a.wording.tags[i] in _PROPER and b.wording.tags[j] in _PROPER:
        return otherwise_alike(a, b, i, j, 0.75)
    if not a.has_same_neighbour(i, j) or (a.wording.is_english() and b.wording.is_english()):
        return False
    one_head = x[-1] == y[-1] and not x.isascii()  # 加油卡, 购物卡
    rare = max(map(dictionary().suggest_freq, (x, y))) <= _RARE and (score < _UNLIKE or one_head)
    modify = score < ALIKE and a.wording.letters_after(i).startswith("n") and a.partner(i + 1) == j + 1
    return (rare or modify) and otherwise_alike(a, b, i, j, 0.8)


def _are_distinct(x: str, y: str) -> bool:
    """Whether neither word is a short form (工行, 工商银行) or a misspelling of the other."""
    if min(len(x), len(y)) < 2 or x.isascii() != y.isascii() or set(x) <= set(y) or set(y) <= set(x):
        return False
    return SequenceMatcher(None, "".join(syllables(x)), "".join(syllables(y))).ratio() < 0.8
