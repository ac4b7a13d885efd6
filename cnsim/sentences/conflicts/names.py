"""One specific thing in place of another."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache

from cnsim.sentences.conflicts.alignment import ALIKE, Conflict, Side, otherwise_alike
from cnsim.sentences.conflicts.wording import Wording
from cnsim.text.dictionary import dictionary, read_rows
from cnsim.text.pinyin import syllables

_PROPER = frozenset({"ns", "nr", "nrt", "nrfg", "nt", "nz", "j"})
_NOUNS = ("n", "j", "eng")
_NO_NAME = re.compile("[了不没啥咋嘛吗]|的$")
_RARE = 1000  # occurrences in the 60 million words that jieba counted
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
        yield from (Conflict("name", x[i], y[j]) for i in own_a for j in own_b if otherwise_alike(a, b, i, j, 0.6))

    if (ours := _find_own_noun(a)) and (theirs := _find_own_noun(b)) and listed.isdisjoint(ours):
        first, second = a.wording.phrase(ours[0], ours[-1]), b.wording.phrase(theirs[0], theirs[-1])
        if _are_rivals(a, b, ours, theirs) and _are_distinct(first, second):
            yield Conflict("name", first, second)


def _find_own_noun(side: Side) -> list[int]:
    """Return the places of one or two adjacent nouns, if they are the only ones that the other sentence lacks."""
    tags, theirs = side.wording.tags, side.other.pieces
    own = [at for at, word in side.unmatched().items() if tags[at].startswith(_NOUNS) and word not in theirs]
    return own if own and own[-1] - own[0] < len(own) <= 2 else []


def _are_rivals(a: Side, b: Side, ours: list[int], theirs: list[int]) -> bool:
    """Whether two unlisted nouns fill one place, and are too specific to be two words for one thing."""
    i, j = ours[-1], theirs[-1]
    x, y = a.wording.words[i], b.wording.words[j]
    if a.wording.tags[i] in _PROPER and b.wording.tags[j] in _PROPER:
        return otherwise_alike(a, b, i, j, 0.7, slack=1)
    if a.wording.is_english() and b.wording.is_english():
        return False
    context = [
        side.unmatched(ALIKE).keys() <= set(own) < side.wording.content.keys() for side, own in ((a, ours), (b, theirs))
    ]
    if not all(context) or len(a.wording.content_before(ours[0])) != len(b.wording.content_before(theirs[0])):
        return False
    if max(map(dictionary().suggest_freq, (x, y))) <= _RARE:
        return x[-1] == y[-1] or a.partner(i, _UNLIKE) != j  # one head, as in 加油卡 and 购物卡, makes them look alike
    return a.wording.letters_after(i).startswith("n") and a.partner(i + 1) == j + 1 and a.partner(i, 0.4) != j


def _are_distinct(x: str, y: str) -> bool:
    """Whether neither word is a variant (抗日, 抗战), a short form (工行, 工商银行) or a misspelling of the other."""
    if min(len(x), len(y)) < 2 or x.isascii() != y.isascii() or _NO_NAME.search(x + y):
        return False
    if not x.isascii() and (x[0] == y[0] or set(x) <= set(y) or set(y) <= set(x)):
        return False
    return SequenceMatcher(None, "".join(syllables(x)), "".join(syllables(y))).ratio() < 0.8
