"""The same things, with their roles swapped: who does it to whom, or from where to where."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from cnsim.sentences.conflicts.alignment import ALIKE, Conflict, Side, otherwise_alike
from cnsim.sentences.conflicts.names import are_one_kind
from cnsim.sentences.conflicts.wording import HOW, Wording, word_set

_FROM = word_set("从 自 由 来自 from")
_USING = word_set("用 拿 使用")
_SOURCE = _FROM | _USING
_BY = word_set("被 by")
_TO = re.compile(
    "(?![收遇找看得买接拿感想碰做办用查搜]到|[因以作认行]为|[完造]成).?.?[到至往去给向成为]"
    "|[转飞换兑变改传寄回比对替帮]|兑换|转[换入进]|[存汇导迁]入|翻译|to|into|than"
)
# Verbs that say the same whichever way round their nouns stand.
_MUTUAL = re.compile("绑|连|关联|配对|同步|结婚|离婚|合[并作]|兼容|[离距]|等于|认识|叫")
_PERSON = re.compile(
    ".*[人者员师生家方户客主长司东友板母女子童孩妈爸妻夫理位台行校院商手机告]|[我你您他她]们?|老[公婆]|物业"
    "|i|me|you|he|she|him|her|we|us|they|them|.+(?:er|or|ant)"
)
_PHRASE = re.compile("h?r(?![ef])|[nrtbhmqfea]+")


class Role(NamedTuple):
    """Whether a word is where the action ends, not where it starts; the word that marks it so; the action."""

    goal: bool
    marker: str = ""
    verb: int | None = None


def read_roles(wording: Wording) -> dict[int, Role]:
    """Return the role of each word of a noun phrase that has one."""
    roles: dict[int, Role] = {}
    letters = "".join([_letter(wording, at) for at in range(len(wording.words))])
    for clause in dict.fromkeys(wording.clauses):
        for phrase in _PHRASE.finditer(letters, clause.start, clause.stop):
            start, end = phrase.span()
            if wording.before(start, 1) == ["是"] and "e" in phrase[0]:  # 张三是我的老师 relates 张三 to 我
                end, role = start + phrase[0].index("e"), Role(True, "是")
            elif (found := _read_role(wording, letters, start, end)) is None:
                continue
            else:
                role = found
            roles |= {at: role for at in range(start, end) if at in wording.content or _is_person(wording, at)}
    return roles


@lru_cache(maxsize=1 << 15)
def _leads_to(word: str) -> bool:
    return bool(_TO.fullmatch(word))


def _letter(wording: Wording, at: int) -> str:
    """Return a word's class, going by its place where that says more: what follows 从 or 转成 is a noun."""
    word, letter = wording.words[at], wording.letters[at]
    if word in _USING:  # a preposition in 用积分付款, but a verb in 孩子用我的医保
        return (
            "p" if set("vd") & set(wording.letters_after(at)) or wording.clauses[at].stop < len(wording.words) else "v"
        )
    if word in _FROM or _leads_to(word):
        return "v" if letter == "v" else "p"
    if at in wording.content and letter in "vd":
        marked = at and (_leads_to(wording.words[at - 1]) or wording.words[at - 1] in _SOURCE)
        if letter == "d" or (marked and len(word) > 1 and not wording.letters_after(at).startswith(("n", "r", "h"))):
            return "n"
    return letter


def _read_role(wording: Wording, letters: str, start: int, end: int) -> Role | None:
    first = start - 1 if letters[start - 1 : start] == "u" else start  # 撞了我
    marker, rest = "".join(wording.before(first, 1)), wording.after(end - 1)
    if _leads_to(marker) or marker in _FROM or (marker in _USING and letters[first - 1] == "p"):
        return Role(marker not in _SOURCE, marker)
    ahead = range(end, end + len(rest))
    verb = next((at for at in ahead if _is_action(wording, letters, at)), None)
    if marker in _BY:
        return Role(False, verb=first - 2 if marker == "by" else verb)
    governed = bool(marker) and _is_action(wording, letters, first - 1)
    if not (governed or _BY.isdisjoint(rest)):
        return Role(True, verb=verb)
    if any(letters[at] == "p" and wording.words[at] in _SOURCE for at in ahead):
        return None
    if any(map(_leads_to, rest)) or rest[:1] == ["是"]:
        return Role(False, verb=verb)
    if governed or marker in ("把", "将"):
        return Role(True, verb=first - 1 if governed else verb)
    return None if verb is None or marker in ("和", "与", "跟", "在", "离") else Role(False, verb=verb)


def _is_action(wording: Wording, letters: str, at: int) -> bool:
    return letters[at] == "v" and (at in wording.content or wording.words[at] in _USING)


def find_swap(a: Side, b: Side, in_a: dict[int, Role], in_b: dict[int, Role]) -> Iterator[Conflict]:
    """Yield two words if each has the other's role, or one that the sentences move from and to."""
    x, y = a.wording.words, b.wording.words
    moved = [(i, j) for i, role in in_a.items() if (j := a.partner(i)) in in_b and in_b[j].goal != role.goal]
    for i, j in moved:
        for k, m in moved if not in_a[i].goal else ():
            if not in_a[k].goal or x[i] == x[k]:
                continue
            marked = (in_a[k].marker and in_b[j].marker) or (in_a[i].marker and in_b[m].marker)
            acting = _is_same_action(a, in_a[k], in_b[j]) and (_is_person(a.wording, i) or _is_person(a.wording, k))
            if marked or acting:
                yield Conflict("role", f"{x[i]} → {x[k]}", f"{y[m]} → {y[j]}")
    for i, j in moved:
        if _is_done_to_speaker(a, in_a, in_b, i, j) and otherwise_alike(a, b, i, j):
            yield Conflict("role", f"{x[i]} → 我", f"我 → {y[j]}")
        if _is_done_to_speaker(b, in_b, in_a, j, i) and otherwise_alike(a, b, i, j):
            yield Conflict("role", f"我 → {x[i]}", f"{y[j]} → 我")
        markers = in_a[i].marker, in_b[j].marker
        if all(markers) and not _FROM.isdisjoint(markers) and otherwise_alike(a, b, i, j, 0.6):
            yield Conflict("role", a.wording.phrase(max(i - 1, 0), i), b.wording.phrase(max(j - 1, 0), j))


def _is_done_to_speaker(side: Side, ours: dict[int, Role], theirs: dict[int, Role], at: int, there: int) -> bool:
    """Whether someone acts on 我 here, where the other sentence leaves 我 unsaid: 朋友帮我付, 怎么帮朋友付."""
    me = next((me for me, role in ours.items() if role.goal and me > at and side.wording.words[me] == "我"), None)
    if me is None or "我" in side.other.places or ours[at].goal or not _is_person(side.wording, at):
        return False
    return bool(ours[me].marker and theirs[there].marker) or _is_same_action(side, ours[me], theirs[there])


def find_exchange(a: Side, b: Side) -> Iterator[Conflict]:
    """Yield two things of one sort that change places around the same words: 主卡能查副卡, 副卡能查主卡."""
    shared = [(i, j) for i in a.wording.content if (j := a.partner(i)) is not None]
    for at, (i, j) in enumerate(shared):
        for k, m in shared[at + 1 : at + 4]:
            if m < j and _are_one_sort(a.wording, i, k) and (link := _read_link(a.wording, i, k)):
                partners = [a.partner(there, ALIKE) for there in link]
                if partners == _read_link(b.wording, m, j):
                    x, y = a.wording.words, b.wording.words
                    yield Conflict("role", f"{x[i]} → {x[k]}", f"{y[m]} → {y[j]}")


def _are_one_sort(wording: Wording, i: int, k: int) -> bool:
    x, y = wording.words[i], wording.words[k]
    people = _is_person(wording, i) and _is_person(wording, k)
    return x != y and (people or are_one_kind(x, y) or (x[-1] == y[-1] and not x.isascii()))


def _read_link(wording: Wording, first: int, last: int) -> list[int]:
    """Return the words between two nouns that relate them one way round, or none if the order is free."""
    words, between = wording.words, range(first + 1, last)
    free = "c" in wording.letters[first:last] or any(_MUTUAL.match(words[at]) for at in between)
    if free or last not in wording.clauses[first]:
        return []
    return [
        at for at in between if at in wording.content or wording.letters[at] == "p" or words[at] in ("再", "还", "后")
    ]


def find_passive(a: Side, b: Side) -> Iterator[Conflict]:
    """Yield an action that one sentence suffers and the other asks how to do: 被投诉了, 怎么投诉."""
    for side, other in ((a, b), (b, a)):
        if "被" in side.wording.places and "被" not in other.wording.places:
            ahead = side.wording.content_after(side.wording.places["被"])
            at = next((at for at in ahead if side.wording.letters[at] == "v"), None)
            if at is not None and (there := side.partner(at)) is not None:
                verb = side.wording.words[at]
                if not HOW.isdisjoint(other.wording.before(there, 1)) and otherwise_alike(side, other, at, there):
                    yield Conflict("role", "被" + verb, verb) if side is a else Conflict("role", verb, "被" + verb)


def _is_same_action(a: Side, x: Role, y: Role) -> bool:
    if x.verb is None or y.verb is None:
        return False
    return a.partner(x.verb, ALIKE) == y.verb and not _MUTUAL.match(a.wording.words[x.verb])


def _is_person(wording: Wording, at: int) -> bool:
    return wording.tags[at] == "nr" or bool(_PERSON.fullmatch(wording.words[at]))
