"""Where a sentence's action starts and where it ends: who does it to whom, or from where to where."""

import re
from typing import NamedTuple

from cnsim.sentences.conflicts.wording import Wording, word_set
from cnsim.text.caching import by_word

FROM = word_set("从 自 由 来自 from")
_USING = word_set("用 拿 使用")
_SOURCE = FROM | _USING
_BY = word_set("被 by")
_TO = re.compile(
    "(?![收遇找看得买接拿感想碰做办用查搜]到|[因以作认行]为|[完造]成).?.?[到至往去给向成为]"
    "|[转飞换兑变改传寄回比对替帮]|兑换|转[换入进]|[存汇导迁]入|翻译|to|into|than"
)
_BESIDE = word_set("和 与 跟 在 离")
_PERSON = re.compile(
    ".*[人者员师生家方户客主长司东友板母女子童孩妈爸妻夫理位台行校院商手机告]|[我你您他她]们?|老[公婆]|物业"
    "|i|me|you|he|she|him|her|we|us|they|them|.+(?:er|or|ant)"
)
_NOUN_PHRASE = re.compile("h?r(?![ef])|[nrtbhmqfea]+")


class Role(NamedTuple):
    """Whether a word is where the action ends, not where it starts; the word that marks it so; the action's place."""

    goal: bool
    marker: str = ""
    verb: int | None = None


def read_roles(wording: Wording) -> dict[int, Role]:
    """Return the role of each word of a noun phrase that has one."""
    roles: dict[int, Role] = {}
    letters = "".join([_letter(wording, at) for at in range(len(wording.words))])
    for clause in dict.fromkeys(wording.clauses):
        for phrase in _NOUN_PHRASE.finditer(letters, clause.start, clause.stop):
            start, end = phrase.span()
            role = _read_role(wording, letters, start, end)
            if "e" in phrase[0] and wording.before(start, 1) == ["是"]:  # 张三是我的老师 relates 张三 to 我
                end, role = start + phrase[0].index("e"), Role(True, "是")
            if role:
                roles |= {at: role for at in range(start, end) if at in wording.content or is_person(wording, at)}
    return roles


def is_person(wording: Wording, at: int) -> bool:
    """Whether a word looks like someone who can act: a person, a firm, a court."""
    return wording.tags[at] == "nr" or bool(_PERSON.fullmatch(wording.words[at]))


@by_word
def _leads_to(word: str) -> bool:
    return bool(_TO.fullmatch(word))


def _letter(wording: Wording, at: int) -> str:
    """Return a word's class, going by its place where that says more: what follows 从 or 转成 is a noun."""
    word, letter = wording.words[at], wording.letters[at]
    if word in _USING:  # a preposition in 用积分付款, but a verb in 孩子用我的医保
        goes_on = wording.clauses[at].stop < len(wording.words) or re.search("[vd]", wording.letters_after(at))
        return "p" if goes_on else "v"
    if word in FROM or _leads_to(word):
        return "v" if letter == "v" else "p"
    if at in wording.content and letter in "vd":
        marked = at and (_leads_to(wording.words[at - 1]) or wording.words[at - 1] in _SOURCE)
        if letter == "d" or (marked and len(word) > 1 and not wording.letters_after(at).startswith(("n", "r", "h"))):
            return "n"
    return letter


def _read_role(wording: Wording, letters: str, start: int, end: int) -> Role | None:
    first = start - 1 if letters[start - 1 : start] == "u" else start  # 撞了我
    marker, rest = "".join(wording.before(first, 1)), wording.after(end - 1)
    if _leads_to(marker) or marker in FROM or (marker in _USING and letters[first - 1] == "p"):
        return Role(marker not in _SOURCE, marker)
    ahead = range(end, end + len(rest))
    verb = next((at for at in ahead if _is_action(wording, letters, at)), None)
    if marker in _BY:
        return Role(False, verb=first - 2 if marker == "by" else verb)
    is_object = bool(marker) and _is_action(wording, letters, first - 1)
    if not (is_object or _BY.isdisjoint(rest)):  # 我被辞退
        return Role(True, verb=verb)
    if any(letters[at] == "p" and wording.words[at] in _SOURCE for at in ahead):  # 钱从银行卡转出
        return None
    if any(map(_leads_to, rest)) or rest[:1] == ["是"]:  # 美元换成人民币
        return Role(False, verb=verb)
    if is_object or marker in ("把", "将"):
        return Role(True, verb=first - 1 if is_object else verb)
    return None if verb is None or marker in _BESIDE else Role(False, verb=verb)


def _is_action(wording: Wording, letters: str, at: int) -> bool:
    return letters[at] == "v" and (at in wording.content or wording.words[at] in _USING)
