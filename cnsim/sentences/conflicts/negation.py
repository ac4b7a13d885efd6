"""One sentence denies what the other affirms."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from cnsim.sentences.conflicts.alignment import Conflict, Side, otherwise_alike
from cnsim.sentences.conflicts.wording import Wording
from cnsim.sentences.negators import RESULT, denied_part

_RESULT = re.compile(RESULT)
_FAILED = re.compile(f"不{RESULT}")
_UNWILLING = re.compile(
    "不[想要愿需用必再]|无[需须]|.*[别勿甭]|(?:do|does)(?:n'?t| not) (?:want|need|wish)|no longer|do not"
)
# 不知道怎么开 asks how; it does not deny.
_HEDGE = re.compile(
    "不太?(?:知|清楚|懂|明白|了解|确定|晓得|小心|会(?!被))|找不[到着]|(?:do(?:n'?t| not)|not) (?:know|understand|sure)"
)
_WAY_TO_AVOID = frozenset(["才能", "如何", "怎样", "让", "设置", "how"])
_WHICH = frozenset(["什么", "哪些", "哪", "哪个", "哪种", "哪里", "谁", "啥", "which", "what", "who"])
# Verbs that pass a negation on to the next word, as modals do: 不支持退货.
_PASSING = frozenset(["用", "使用", "允许", "适合", "适用", "包含", "包括", "提供", "打算", "希望", "予", "算", "longer", "able", "wish"])
# Verbs that undo the next one: 取消绑定 is 解绑.
_UNDOING = frozenset(["取消", "解除", "撤销", "撤回", "停止", "终止", "退出", "关闭", "关掉", "暂停", "放弃", "拒绝", "禁止", "cancel", "stop", "undo"])
# Words that can stand for a negation in a rewording: 登录失败 for 登录不了.
_NEGATIVE = re.compile(
    "失[败效]|[忘丢缺拒错免禁停断退关解删销撤闭]|遗失|异常|故障|问题|过期|取消|屏蔽|限制|冻结|延[迟误]|[卡锁]住|坏"
    "|^(?:fail|forg[eo]t|los[et]|miss|wrong|declin|reject|den[iy]|error|problem|issue|trouble|cancel|clos|stop|un|dis)"
)


class Mood(Enum):
    OPEN = auto()  # asks either way, or is no denial at all: 能不能退, 不能退吗, 不知道
    FAILURE = auto()  # something will not work or has not happened: 登录不了
    CONDITION = auto()  # picks out the case that the question is about: 没有发票能退吗, 哪些不能退
    REFUSAL = auto()  # 不想开通
    UNDOING = auto()  # 取消预约


class Denial(NamedTuple):
    """The negator at `at` denies `stem`, which is all or part of the word at `target`."""

    at: int
    target: int
    stem: str
    mood: Mood


def read_denials(wording: Wording) -> list[Denial]:
    denials = []
    for at, word in enumerate(wording.words):
        stem = denied_part(word)
        if stem is not None:
            target = at if stem else _find_target(wording, at)
            denials.append(Denial(at, target, stem or wording.words[target], _read_mood(wording, at, target)))
        elif word in _UNDOING and (found := re.match("[db]?v", wording.letters_after(at))):
            denials.append(Denial(at, at + found.end(), wording.words[at + found.end()], Mood.UNDOING))
    return denials


def _find_target(wording: Wording, at: int) -> int:
    word, following = wording.words[at], wording.after(at)
    resulting = _FAILED.fullmatch(word) or (word == "不" and following and _RESULT.fullmatch(following[0]))
    if resulting and wording.before(at, 1) and wording.letters[at - 1] in "vnp":
        return at - 1
    ahead = [there for there in range(at + 1, at + 1 + len(following)) if there in wording.content_set]
    return next((there for there in ahead if wording.words[there] not in _PASSING), ahead[0] if ahead else at)


def _read_mood(wording: Wording, at: int, target: int) -> Mood:
    word, before, after = wording.words[at], wording.before(at), wording.after(at)
    phrase = (" " if word.isascii() else "").join([word, *after[:2]])
    rest = wording.letters_after(max(at, target))
    either_way = before and len(phrase) > 1 and phrase[1] in (before[-1][0], before[-1][-1])
    if either_way or _HEDGE.match(phrase) or (target == at and not denied_part(word)):
        return Mood.OPEN
    if re.match("n?e[nv]|[^y]*o|.*d[vp]", rest) or (word[0] in "非无" and word != "无法") or word == "without":
        return Mood.CONDITION
    if wording.in_yes_no_question(at):
        return Mood.CONDITION if "v" in rest and word[0] in "没未" else Mood.OPEN
    if _UNWILLING.match(phrase) or not _WAY_TO_AVOID.isdisjoint(before):
        return Mood.REFUSAL
    return Mood.FAILURE if _WHICH.isdisjoint(before + after) else Mood.CONDITION


def find_negation(a: Side, b: Side, in_a: list[Denial], in_b: list[Denial]) -> Iterator[Conflict]:
    """Yield what one sentence denies and the other affirms, unless the other is negative in its own words."""
    for side, other, denials, others in ((a, b, in_a, in_b), (b, a, in_b, in_a)):
        for denial in denials:
            there = None if denial.mood is Mood.OPEN else _find_stem(side, denial)
            if there is None or is_denied(there, others, or_open=denial.mood is Mood.FAILURE):
                continue
            if _contradicts(side, other, denial, there) and not _is_negative_too(other, others):
                first, last = sorted((denial.at, denial.target))
                said = side.wording.phrase(first, last), other.wording.words[there]
                yield Conflict(
                    "opposite" if denial.mood is Mood.UNDOING else "negation", *said[:: 1 if side is a else -1]
                )


def is_denied(at: int, denials: list[Denial], or_open: bool = False) -> bool:
    return any(
        min(denial.at, denial.target) <= at <= max(denial.at, denial.target)
        for denial in denials
        if or_open or denial.mood is not Mood.OPEN
    )


def _find_stem(side: Side, denial: Denial) -> int | None:
    """Return where the other sentence speaks of the thing denied, however it is cut into words."""
    words = side.other.words
    if denial.stem in side.other.places:
        return side.other.places[denial.stem]
    for there in side.other.content:
        stem = denied_part(words[there]) or words[there]
        if (stem.startswith(denial.stem) or denial.stem.startswith(stem)) and (len(stem) > 3 or not stem.isascii()):
            return there
    return side.partner(denial.target)


def _contradicts(side: Side, other: Side, denial: Denial, there: int) -> bool:
    wording = other.wording
    if denial.mood is Mood.FAILURE:
        # Whoever cannot log in wants to know how to, and whoever has not been paid wants to know when.
        main = "o" not in wording.letters_after(there)
        if wording.is_asked(there) or (main and wording.in_yes_no_question(there)):
            return False
    return otherwise_alike(side, other, denial.target, there)


def _is_negative_too(side: Side, denials: list[Denial]) -> bool:
    """Whether a sentence has a negation, or a word for one, that the other has no counterpart of."""
    return any(denial.mood is not Mood.OPEN and _find_stem(side, denial) is None for denial in denials) or any(
        _NEGATIVE.search(side.wording.words[at]) for at in side.unmatched(least=0.9)
    )
