"""What a sentence denies, and in what mood."""

import re
from enum import Enum, auto
from typing import NamedTuple

from cnsim.sentences.conflicts.wording import Wording, word_set
from cnsim.sentences.negators import RESULT, UNDOING, denied_part

_FAILED = re.compile(f"不 ?{RESULT}(?: |$)")
_UNWANTED = re.compile("不(?:想|需|打算)?[要用]了")  # said after its subject: 会员不要了
_UNWILLING = re.compile("不[想要愿需用必再]|无[需须]|.*[别勿甭]|(?:don'?t|not) (?:want|need|wish)|no longer")
# 不知道怎么开 asks how; it does not deny.
_HEDGE = re.compile(
    "不太?(?:知|清楚|懂|明白|了解|确定|晓得|小心|会(?!被))|找不[到着]|(?:don'?t|not) (?:know|understand|sure)"
)
_DOUBLED = re.compile("[不没][是能会得可有]以?[不没]")
_WAY_TO_AVOID = word_set("才能 如何 怎样 让 设置 how please")
_WHICH = word_set("什么 哪些 哪 哪个 哪种 哪里 谁 啥 which who")
_IF = word_set("如果 要是 假如 若 的话 if with")
_CONDITIONAL = re.compile("[非无](?!法)|without|non")
_MAIN_CLAUSE = re.compile("n?e[nv]|[^y]*o|.*d[vp]")  # 的 and a noun, or a modal or an adverb that starts a predicate
# Verbs that pass a negation on to the next word, as modals do: 不支持退货.
_PASSING = word_set("用 使用 允许 适合 适用 包含 包括 提供 打算 希望 予 算 longer able wish")


class Mood(Enum):
    OPEN = auto()  # asks either way, or is no denial at all: 能不能退, 不能退吗, 不知道
    FAILURE = auto()  # something will not work or has not happened: 登录不了
    CONDITION = auto()  # picks out the case that the question is about: 没有发票能退吗, 哪些不能退
    REFUSAL = auto()  # 不想开通
    UNDOING = auto()  # 取消预约


class Denial(NamedTuple):
    """The word at `at` denies `stem`, which is all or part of the word at `target`."""

    at: int
    target: int
    stem: str
    mood: Mood

    def covers(self, at: int) -> bool:
        """Whether this denies a whole word, other than its own."""
        return at != self.at and min(self.at, self.target) <= at <= max(self.at, self.target)


def read_denials(wording: Wording) -> list[Denial]:
    denials = []
    for at, word in enumerate(wording.words):
        stem = denied_part(word)
        if stem is not None:
            target = at if stem else _find_target(wording, at)
            denials.append(Denial(at, target, stem or wording.words[target], _read_mood(wording, at, target)))
        elif word in UNDOING and "c" not in wording.letters[max(at - 1, 0) : at + 2]:  # not 开通或关闭
            for target in wording.content_after(at)[:1] or wording.content_before(at)[-1:]:
                if target > at or not (wording.is_done(target) or is_denied(target, denials[-1:])):  # 付款了怎么取消
                    denials.append(Denial(at, target, wording.words[target], Mood.UNDOING))
    return denials


def _find_target(wording: Wording, at: int) -> int:
    follows_verb = wording.before(at, 1) and wording.letters[at - 1] in "vnp"
    if follows_verb and _FAILED.match(" ".join(wording.words[at : at + 2])):  # 登录不了
        return at - 1
    if _UNWANTED.match(wording.phrase(at, at + len(wording.after(at, 2)))):
        return next(reversed(wording.content_before(at)), at)
    ahead = wording.content_after(at)
    return next((there for there in ahead if wording.words[there] not in _PASSING), ahead[0] if ahead else at)


def _is_idle(wording: Wording, at: int, phrase: str) -> bool:
    """Whether a negator, which starts this phrase, denies nothing."""
    word = wording.words[at]
    last = "" if word.isascii() else "".join(wording.before(at, 1))
    either_way = last and (phrase[1:2] in (last[0], last[-1]) or last + word in ("有没", "要不"))  # 支不支持
    inverted = word.endswith("n't") and wording.letters_after(at).startswith(("h", "r"))  # why didn't it arrive
    doubled = _DOUBLED.match(phrase) or _DOUBLED.match(last + word) or {"不可", "不行"} & set(wording.after(at))
    return bool(either_way or inverted or doubled or _HEDGE.match(phrase))


def _read_mood(wording: Wording, at: int, target: int) -> Mood:
    word, before, after = wording.words[at], wording.before(at), wording.after(at)
    phrase = wording.phrase(at, at + len(after[:2]))
    if _is_idle(wording, at, phrase) or (target == at and not denied_part(word)):
        return Mood.OPEN
    if target < at and _UNWILLING.match(phrase):
        return Mood.REFUSAL
    rest = wording.letters_after(max(at, target))
    if _MAIN_CLAUSE.match(rest) or _CONDITIONAL.match(word) or not _IF.isdisjoint(before + after):
        return Mood.CONDITION
    if wording.in_yes_no_question(at) and wording.phrase(wording.clauses[at].start, at) != "do not":
        # 不开发票有优惠吗 has a second verb, which is the one in question; 不能申请退款吗 has not.
        plain = wording.letters[at] != "o" and target <= at + 1
        return Mood.CONDITION if plain and "v" in rest else Mood.OPEN
    if _UNWILLING.match(phrase) or not _WAY_TO_AVOID.isdisjoint(before):
        return Mood.REFUSAL
    sets_a_case = wording.in_yes_no_question(len(wording.words) - 1) or not _WHICH.isdisjoint(before + after)
    return Mood.CONDITION if sets_a_case else Mood.FAILURE


def is_denied(at: int, denials: list[Denial]) -> bool:
    return any(denial.covers(at) and denial.mood is not Mood.OPEN for denial in denials)
