"""One specific thing in place of another."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache

from cnsim.sentences.conflicts.alignment import ALIKE, Conflict, Side, otherwise_alike
from cnsim.sentences.conflicts.wording import Wording
from cnsim.text.dictionary import dictionary, read_rows
from cnsim.text.pinyin import syllables

_PROPER = ("ns", "nr", "nt", "nz", "j")
_NOUNS = ("n", "vn", "j", "eng")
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


def are_one_kind(x: str, y: str) -> bool:
    return not {kind for kind, _ in _kinds().get(x, ())}.isdisjoint(kind for kind, _ in _kinds().get(y, ()))


def read_members(wording: Wording) -> Members:
    members: Members = {}
    kinds = _kinds()
    for piece in sorted(wording.pieces.keys() & kinds.keys()):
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

    for tags, are_rivals in ((_PROPER, _are_rival_names), (_NOUNS, _are_rival_nouns)):
        if (ours := _find_own(a, tags)) and (theirs := _find_own(b, tags)) and listed.isdisjoint(ours):
            first, second = a.wording.phrase(ours[0], ours[-1]), b.wording.phrase(theirs[0], theirs[-1])
            if are_rivals(a, b, ours, theirs) and _are_distinct(first, second):
                yield Conflict("name", first, second)


def _find_own(side: Side, tags: tuple[str, ...]) -> list[int]:
    """Return the places of one or two adjacent words, if the other sentence lacks just these among those tagged so."""
    wording, theirs = side.wording, side.other.pieces
    tagged = [at for at, word in wording.content.items() if word not in theirs and wording.tags[at].startswith(tags)]
    own = [at for at in tagged if side.partner(at) is None]
    return own if own and own[-1] - own[0] < len(own) <= 2 else []


def _are_rival_names(a: Side, b: Side, ours: list[int], theirs: list[int]) -> bool:
    return otherwise_alike(a, b, ours[-1], theirs[-1], least=0.8, slack=0) and len(a.wording.content) > len(ours)


def _are_rival_nouns(a: Side, b: Side, ours: list[int], theirs: list[int]) -> bool:
    """Whether two nouns fill one place, and are too specific to be two words for one thing.

    English has no frequencies here, and its words no tags, so there only listed kinds count.
    """
    if a.wording.is_english() or len(a.wording.content_before(ours[0])) != len(b.wording.content_before(theirs[0])):
        return False
    if not all(s.unmatched(ALIKE).keys() <= set(own) < s.wording.content.keys() for s, own in ((a, ours), (b, theirs))):
        return False
    i, j = ours[-1], theirs[-1]
    x, y = a.wording.words[i], b.wording.words[j]
    if all(word in _kinds() or dictionary().suggest_freq(word) <= _RARE for word in (x, y)):
        return x[-1] == y[-1] or a.partner(i, _UNLIKE) != j  # one head, as in 加油卡 and 购物卡, makes them look alike
    # Common words are names where they say which of a thing is meant: 建设银行卡, 招商银行卡.
    return a.wording.letters_after(i).startswith("n") and a.partner(i + 1) == j + 1 and a.partner(i, 0.4) != j


def _are_distinct(x: str, y: str) -> bool:
    """Whether neither word is a variant (抗日, 抗战), a short form (工行, 工商银行) or a misspelling of the other."""
    if min(len(x), len(y)) < 2 or x.isascii() != y.isascii() or _NO_NAME.search(x + y):
        return False
    if not x.isascii() and (x[0] == y[0] or set(x) <= set(y) or set(y) <= set(x)):
        return False
    return SequenceMatcher(None, "".join(syllables(x)), "".join(syllables(y))).ratio() < 0.8
