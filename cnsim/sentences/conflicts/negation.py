"""One sentence denies what the other affirms."""

import re
from collections.abc import Iterator

from cnsim.sentences.conflicts.alignment import ALIKE, Conflict, Side, otherwise_alike
from cnsim.sentences.conflicts.denials import Denial, Mood
from cnsim.sentences.conflicts.wording import word_set
from cnsim.sentences.negators import UNDOING

# Words that can stand for a negation in a rewording: 登录失败 for 登录不了.
_NEGATIVE = re.compile(
    "^[忘丢缺拒错误免禁停断退解删销撤坏待]|[错误丢坏停断]$|^关(?![于注联系税心键])|失[败效]|注销|严禁|遗失"
    "|异常|故障|问题|过期|取消|屏蔽|限制|冻结|延迟|[卡锁]住"
    "|^(?:fail|forg[eo]t|los[et]|left|miss|wrong|declin|reject|den[iy]|error|problem|issue|trouble|cancel|clos|stop"
    "|delet|un|dis)"
)
# Verbs that say no more than to have or do a thing: 设置自动续费.
_DOING = word_set("设置 申请 使用 添加 开通 开启 打开 启用 参加 开始 set start make")


def find_negation(a: Side, b: Side, in_a: list[Denial], in_b: list[Denial]) -> Iterator[Conflict]:
    """Yield what one sentence denies and the other affirms, unless the other is negative in its own words."""
    for side, other, denials, others in ((a, b, in_a, in_b), (b, a, in_b, in_a)):
        for denial in denials:
            there = None if denial.mood is Mood.OPEN else _find_stem(side, denial)
            if there is None or _is_negative_too(other, others, denial, there):
                continue
            if _contradicts(other, denial, there) and otherwise_alike(side, other, denial.target, there):
                denied, affirmed = side.wording.phrase(*sorted((denial.at, denial.target))), other.wording.words[there]
                x, y = (denied, affirmed) if side is a else (affirmed, denied)
                yield Conflict("opposite" if denial.mood is Mood.UNDOING else "negation", x, y)


def _find_stem(side: Side, denial: Denial) -> int | None:
    """Return where the other sentence speaks of the thing denied, however it is cut into words."""
    for spelling in (denial.stem, "有" + denial.stem, "已" + denial.stem, "年" + denial.stem):
        if spelling in side.other.pieces:
            return side.other.pieces[spelling]
    for there, word in side.other.content.items():
        short, long = sorted((word, denial.stem), key=len)
        if long.startswith(short) and (len(short) > (3 if short.isascii() else 1) or side.other.letters[there] in "va"):
            return there
    if denial.target == denial.at:  # its partner is as negative as it is
        return None
    verb = side.partner(denial.target)
    thing = side.partner(denial.target + 1) if side.wording.after(denial.target) else None
    if verb is None and thing and denial.mood in (Mood.CONDITION, Mood.REFUSAL):
        # Another verb with the same object is the same deed: 不打疫苗, 接种疫苗.
        same = side.wording.letters[denial.target] == "v" and side.other.letters[thing - 1 : thing + 1] == "vn"
        return thing - 1 if same else None
    return verb


def _is_negative_too(side: Side, denials: list[Denial], opposed: Denial, there: int) -> bool:
    """Whether a sentence has a negation, or a word for one, that can be its way of saying `opposed`."""
    for denial in denials:
        same = denial.covers(there) or abs(denial.target - there) <= 1 or denial.stem == opposed.stem
        # A denial of something that both sentences speak of is already accounted for.
        spare = denial.mood is not Mood.OPEN and denial.stem not in side.other.places
        if spare or (same and (denial.mood is not Mood.OPEN or opposed.mood is Mood.FAILURE)):
            return True
    # A negative word that both have explains nothing, except that whoever refuses a thing wants to know how to end it.
    words = side.wording.content
    if opposed.mood is not Mood.REFUSAL:
        theirs = side.other.places.keys()
        words = {
            at: word for at, word in words.items() if word not in theirs and (word.isascii() or theirs.isdisjoint(word))
        }
    return any(_NEGATIVE.search(word) for word in words.values() if word != opposed.stem)


def _contradicts(side: Side, denial: Denial, there: int) -> bool:
    wording = side.wording
    if denial.mood is Mood.UNDOING:  # 取消订单 is not the opposite of whatever else is done with an order
        shared = not UNDOING.isdisjoint(wording.places)
        verbs = [word for at, word in side.unmatched(ALIKE).items() if wording.letters[at] == "v"]
        return _DOING.issuperset(verbs) and not (shared or wording.is_done(there))
    if denial.mood is Mood.FAILURE:  # whoever cannot log in wants to know how to, or whether it can be done
        whether = wording.in_yes_no_question(there) and "o" not in wording.letters_after(there)
        return not (whether or wording.is_asked(there))
    return True
