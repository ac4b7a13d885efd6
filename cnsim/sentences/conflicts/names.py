"""One specific thing in place of another."""

from collections.abc import Iterator
from functools import cache

from cnsim.sentences.conflicts.alignment import SAME, Side, otherwise_alike
from cnsim.sentences.conflicts.wording import Wording
from cnsim.text.dictionary import read_rows
from cnsim.text.pinyin import syllables

_PROPER = frozenset({"ns", "nr", "nrt", "nrfg", "nt", "nz"})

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
    for at, word in enumerate(wording.words):
        for kind, member in kinds.get(word, ()):
            members.setdefault(kind, {})[member] = at
    return members


def find_names(a: Side, b: Side, in_a: Members, in_b: Members) -> Iterator[tuple[int, int]]:
    """Yield the places of two members of one kind, or of two names that are all that the sentences differ in."""
    listed: set[int] = set()
    for kind in sorted(in_a.keys() & in_b.keys()):
        listed.update(in_a[kind].values())
        own_a = [i for member, i in in_a[kind].items() if member not in in_b[kind] and a.partner(i) is None]
        own_b = [j for member, j in in_b[kind].items() if member not in in_a[kind] and b.partner(j) is None]
        yield from ((i, j) for i in own_a for j in own_b if otherwise_alike(a, b, i, j, 0.6))

    own_a = [
        i for i in a.wording.content if a.wording.tags[i] in _PROPER and i not in listed and a.partner(i, SAME) is None
    ]
    for j in b.wording.content if own_a else ():
        if b.wording.tags[j] in _PROPER and b.partner(j, SAME) is None:
            for i in own_a:
                if _are_distinct(a.wording.words[i], b.wording.words[j]) and otherwise_alike(a, b, i, j, 0.75):
                    yield i, j


def _are_distinct(x: str, y: str) -> bool:
    """Whether neither word is a short form (工行, 工商银行) or a misspelling of the other."""
    return not (set(x) <= set(y) or set(y) <= set(x) or syllables(x) == syllables(y))
