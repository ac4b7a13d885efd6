"""The same things, with their roles swapped."""

import re
from collections.abc import Iterator

from cnsim.sentences.conflicts.alignment import ALIKE, Conflict, Side, otherwise_alike
from cnsim.sentences.conflicts.names import are_one_kind
from cnsim.sentences.conflicts.roles import FROM, Role, is_person
from cnsim.sentences.conflicts.wording import HOW, Wording, word_set

# Words that say the same whichever way round their nouns stand.
_MUTUAL = re.compile("绑|连|关联|配对|同步|结婚|离婚|合[并作]|兼容|[离距]|等于|认识|叫")
_THEN = word_set("再 还 后")


def find_swaps(a: Side, b: Side, in_a: dict[int, Role], in_b: dict[int, Role]) -> Iterator[Conflict]:
    """Yield swaps, the surest first."""
    moved = [(i, j) for i, role in in_a.items() if (j := a.partner(i)) in in_b and in_b[j].goal != role.goal]
    yield from _find_crossed(a, b, in_a, in_b, moved)
    yield from _find_exchanged(a, b)
    for i, j in moved:
        markers = in_a[i].marker, in_b[j].marker
        reversed_ = all(markers) and not FROM.isdisjoint(markers)  # 从余额转出, 往余额转入
        unsaid = _is_done_to_speaker(a, in_a, in_b[j], i) or _is_done_to_speaker(b, in_b, in_a[i], j)
        if (reversed_ or unsaid) and otherwise_alike(a, b, i, j, 0.6):
            yield Conflict("role", _show(a.wording, i, in_a[i]), _show(b.wording, j, in_b[j]))
    yield from (Conflict("role", "被" + verb, verb) for verb in _find_suffered(a, b))
    yield from (Conflict("role", verb, "被" + verb) for verb in _find_suffered(b, a))


def _show(wording: Wording, at: int, role: Role) -> str:
    return f"→ {wording.words[at]}" if role.goal else f"{wording.words[at]} →"


def _swapped(a: Side, b: Side, i: int, k: int, m: int, j: int) -> Conflict:
    x, y = a.wording.words, b.wording.words
    return Conflict("role", f"{x[i]} → {x[k]}", f"{y[m]} → {y[j]}")


def _find_crossed(
    a: Side, b: Side, in_a: dict[int, Role], in_b: dict[int, Role], moved: list[tuple[int, int]]
) -> Iterator[Conflict]:
    """Yield two words that have each other's role, wherever they stand: 我被他撞了, 我撞了他."""
    for i, j in moved:
        for k, m in moved:
            if in_a[k].goal > in_a[i].goal and a.wording.words[i] != a.wording.words[k]:
                marked = (in_a[k].marker and in_b[j].marker) or (in_a[i].marker and in_b[m].marker)
                # A thing may come before its verb and still be the object: 酒能带上飞机吗.
                personal = is_person(a.wording, i) or is_person(a.wording, k)
                if marked or (personal and _is_same_action(a, in_a[k], in_b[j])):
                    yield _swapped(a, b, i, k, m, j)


def _is_same_action(side: Side, ours: Role, theirs: Role) -> bool:
    if ours.verb is None or theirs.verb is None:
        return False
    return side.partner(ours.verb, ALIKE) == theirs.verb and not _MUTUAL.match(side.wording.words[ours.verb])


def _find_exchanged(a: Side, b: Side) -> Iterator[Conflict]:
    """Yield two things of one sort that change places around the same words: 主卡能查副卡, 副卡能查主卡."""
    shared = [(i, j) for i in a.wording.content if (j := a.partner(i)) is not None]
    for at, (i, j) in enumerate(shared):
        for k, m in shared[at + 1 : at + 4]:
            if m < j and _are_one_sort(a.wording, i, k):
                link = [a.partner(there, ALIKE) for there in _read_link(a.wording, i, k)]
                if link and link == _read_link(b.wording, m, j):
                    yield _swapped(a, b, i, k, m, j)


def _are_one_sort(wording: Wording, i: int, k: int) -> bool:
    x, y = wording.words[i], wording.words[k]
    people = is_person(wording, i) and is_person(wording, k)
    return x != y and (people or are_one_kind(x, y) or (x[-1] == y[-1] and not x.isascii()))


def _read_link(wording: Wording, first: int, last: int) -> list[int]:
    """Return the words between two nouns that relate them one way round, or none if the order is free."""
    words, letters, between = wording.words, wording.letters, range(first + 1, last)
    if last not in wording.clauses[first] or any(letters[at] == "c" or _MUTUAL.match(words[at]) for at in between):
        return []
    return [at for at in between if at in wording.content or letters[at] == "p" or words[at] in _THEN]


def _is_done_to_speaker(side: Side, roles: dict[int, Role], theirs: Role, at: int) -> bool:
    """Whether someone acts on 我 here, where the other sentence leaves 我 unsaid: 朋友帮我付, 怎么帮朋友付."""
    me = roles.get(side.wording.places.get("我", -1))
    if not (me and me.goal and theirs.goal) or "我" in side.other.places or not is_person(side.wording, at):
        return False
    return bool(me.marker and theirs.marker) or _is_same_action(side, me, theirs)


def _find_suffered(side: Side, other: Side) -> Iterator[str]:
    """Yield an action that one sentence suffers and the other asks how to do: 被投诉了, 怎么投诉."""
    wording = side.wording
    if "被" in wording.places and "被" not in side.other.places:
        for at in [at for at in wording.content_after(wording.places["被"]) if wording.letters[at] == "v"][:1]:
            there = side.partner(at)
            if there and HOW.intersection(side.other.before(there, 1)) and otherwise_alike(side, other, at, there):
                yield wording.words[at]
