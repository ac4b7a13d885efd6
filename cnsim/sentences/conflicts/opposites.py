"""One sentence has a word, and the other its opposite."""

from collections.abc import Iterator
from functools import lru_cache

from cnsim.sentences.conflicts.alignment import Antonyms, Conflict, Side, otherwise_alike
from cnsim.sentences.conflicts.negation import Denial, is_denied
from cnsim.sentences.conflicts.wording import Wording

# Two words that differ only in one of these pairs are opposites, listed or not: 饭前 and 饭后, 调大 and 调小.
_POLES = "上下 前后 入出 进出 高低 大小 多少 开关 开闭 内外 早晚 男女 公母 买卖 增减 加减 升降 涨跌 冷热 长短 左右 新旧 存取 借还 收发 快慢 正反 首末 南北 单双"
_FLIPS = [(pole[side], pole[1 - side]) for pole in _POLES.split() for side in (0, 1)]
_PREFIXES = ("un", "de", "dis", "in")
_PARTICLES = {"on": "off", "off": "on", "in": "out", "out": "in", "up": "down", "down": "up"}


@lru_cache(maxsize=1 << 15)
def _formed_opposites(word: str) -> frozenset[str]:
    if word in _PARTICLES:
        return frozenset([_PARTICLES[word]])
    if word.isascii():
        stripped = [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
        return frozenset([*stripped, *(prefix + word for prefix in _PREFIXES)] if len(word) > 3 else [])
    return frozenset(word.replace(pole, other, 1) for pole, other in _FLIPS if pole in word)


def find_opposites(a: Side, b: Side, antonyms: Antonyms) -> list[tuple[int, int]]:
    """Return the places of opposed words."""
    found = []
    words = b.wording.places.keys()
    for word, i in a.wording.places.items():
        if word not in words:
            for opposite in sorted((words & antonyms.of(word)) | (words & _formed_opposites(word))):
                found.append((i, b.wording.places[opposite]))
    return found


def judge_opposites(
    a: Side, b: Side, opposed: list[tuple[int, int]], in_a: list[Denial], in_b: list[Denial]
) -> Iterator[Conflict]:
    """Yield the opposed words that make the sentences differ. One that is denied agrees with its opposite."""
    for i, j in opposed:
        x, y = a.wording.words[i], b.wording.words[j]
        if is_denied(i, in_a) != is_denied(j, in_b) or _is_settled(a, i) or _is_settled(b, j):
            continue
        if _is_remedy(a.wording, i, b.wording, j) or _is_remedy(b.wording, j, a.wording, i):
            continue
        if _is_either_way(a.wording, i) and _is_either_way(b.wording, j):
            continue
        if (_is_slight(a.wording, i) and _is_slight(b.wording, j)) and not a.has_same_neighbour(i, j):
            continue
        if otherwise_alike(a, b, i, j):
            yield Conflict("opposite", x, y)


def _is_settled(side: Side, at: int) -> bool:
    """Whether the other sentence says this too, and not just as background: 开通后怎么关闭 is not about 开通."""
    there = side.partner(at)
    return there is not None and (side.wording.is_done(at) or not side.other.is_done(there))


def _is_remedy(state: Wording, i: int, wish: Wording, j: int) -> bool:
    """Whether one sentence has a trouble and the other asks how to end it: 卡被冻结了, 怎么解冻."""
    return state.is_done(i) and wish.is_asked(j)


def _is_either_way(wording: Wording, at: int) -> bool:
    """Whether a question asks for a quality, so that its opposite has the same answer: 贵吗, 便宜吗."""
    quality = wording.letters[at] == "a" or wording.words[at] in ("免费", "收费")
    following = "".join(wording.after(at))
    return quality and (following in ("吗", "么", "的吗") or following.startswith("不" + wording.words[at][0]))


def _is_slight(wording: Wording, at: int) -> bool:
    """Whether a word has too many uses to count on its own: 下, 后, on."""
    word = wording.words[at]
    return word in _PARTICLES or (len(word) == 1 and wording.letters[at] not in "va")
