"""The same things, with their roles swapped: who does it to whom, or from where to where."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cnsim.sentences.conflicts.alignment import Conflict, Side
from cnsim.sentences.conflicts.wording import Wording

_FROM = frozenset(["从", "自", "由", "用", "拿", "使用", "来自", "from"])
_BY = frozenset(["被", "by"])
_TO = re.compile(
    "(?![收遇找看得买接拿感想提碰做办用查搜]到|[因以作认行]为|[完造]成).?.?[到至往去给向成为]|[转飞换兑变改传寄比对替帮]|飞往|兑换|转[换入]|[存汇导迁]入|翻译"
    "|to|into|than"
)
_MUTUAL = re.compile("绑|连|关联|配对|同步|结婚|离婚|合[并作]|兼容|等于|认识|联系|是$|有|在|叫")
_PERSON = re.compile(
    ".*[人者员师生家方户客主长司东友板母女子童孩妈爸妻夫理位台行校院商手机告]|[我你您他她]们?|对方|老[公婆]|物业|快递|i|me|you|he|she|him|her|we|us|they|them|.+(?:er|or|ant)"
)
_PHRASE = re.compile("[nrtbhmqfea]+")


class Role(NamedTuple):
    """Whether a word is where the action ends, not where it starts. `verb` is None if a preposition says so."""

    goal: bool
    verb: int | None


def read_roles(wording: Wording) -> dict[int, Role]:
    """Return the role of each word of a noun phrase that has one."""
    roles: dict[int, Role] = {}
    letters = "".join(_letter(wording, at) for at in range(len(wording.words)))
    for clause in dict.fromkeys(wording.clauses):
        for phrase in _PHRASE.finditer(letters, clause.start, clause.stop):
            start, end = phrase.span()
            if wording.before(start, 1) == ["是"] and "e" in phrase[0]:  # 张三是我的老师 relates 张三 to 我
                roles |= dict.fromkeys(range(start, start + phrase[0].index("e")), Role(True, None))
            elif role := _read_role(wording, letters, start, end):
                roles |= {at: role for at in range(start, end) if letters[at] in "nrtba"}
    return roles


def _letter(wording: Wording, at: int) -> str:
    """Return a word's class, going by its place where that says more: what follows 从 or 转成 is a noun."""
    word, letter = wording.words[at], wording.letters[at]
    if word in _FROM or _TO.fullmatch(word):
        return "v" if letter == "v" else "p"
    if at in wording.content_set and letter in "vd":
        marked = any(_TO.fullmatch(before) or before in _FROM for before in wording.before(at, 1))
        if letter == "d" or (marked and len(word) > 1 and not wording.letters_after(at).startswith(("n", "r"))):
            return "n"
    return letter


def _read_role(wording: Wording, letters: str, start: int, end: int) -> Role | None:
    first = start - 1 if start and letters[start - 1] == "u" else start  # 撞了我
    marker = "".join(wording.before(first, 1))
    rest = wording.after(end - 1)
    verb = next((at for at in range(end, end + len(rest)) if letters[at] == "v" and at in wording.content_set), None)
    directed = any(map(_TO.fullmatch, rest))
    if marker in _FROM or _TO.fullmatch(marker):
        return Role(marker not in _FROM, None)
    if marker in _BY:
        return Role(False, first - 2 if marker == "by" else verb)
    if marker in ("把", "将"):
        return Role(False, None) if directed else Role(True, verb)
    if marker and letters[first - 1] == "v" and first - 1 in wording.content_set:
        return Role(True, first - 1)
    if not (_BY.isdisjoint(rest) and _FROM.isdisjoint(rest)):
        return Role(True, verb) if verb is not None else None
    if directed or rest[:1] == ["是"]:
        return Role(False, None)
    return Role(False, verb) if verb is not None and marker not in ("和", "与", "跟", "在", "离") else None


def find_swap(a: Side, b: Side, in_a: dict[int, Role], in_b: dict[int, Role]) -> Iterator[Conflict]:
    """Yield two words if each has the other's role, or one if prepositions send it opposite ways."""
    moved: dict[bool, tuple[int, int]] = {}
    for i, role in in_a.items():
        j = a.partner(i)
        if j in in_b and in_b[j].goal != role.goal and _is_same_action(a, role, in_b[j]):
            moved.setdefault(role.goal, (i, j))
    if len(moved) == 2:
        (i, j), (k, m) = moved[False], moved[True]
        directed = in_a[k].verb is None or in_b[j].verb is None
        if directed or any(_is_person(a.wording, at) for at in (i, k)):
            words, others = a.wording.words, b.wording.words
            yield Conflict("role", f"{words[i]} → {words[k]}", f"{others[m]} → {others[j]}")


def _is_same_action(a: Side, x: Role, y: Role) -> bool:
    if x.verb is None or y.verb is None:
        return True
    return a.partner(x.verb, 0.6) == y.verb and not _MUTUAL.match(a.wording.words[x.verb])


def _is_person(wording: Wording, at: int) -> bool:
    return wording.tags[at] == "nr" or bool(_PERSON.fullmatch(wording.words[at]))
