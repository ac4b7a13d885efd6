"""One sentence has a word, and the other its opposite."""

from collections.abc import Iterator

from cnsim.sentences.conflicts.alignment import Antonyms, Conflict, Side, otherwise_alike
from cnsim.sentences.conflicts.pieces import OPPOSITE_WAYS
from cnsim.sentences.conflicts.wording import Wording
from cnsim.text.caching import by_word

# Two words that differ only in one of these pairs are opposites, listed or not: 饭前 and 饭后, 调大 and 调小.
_POLES = """上下 前后 入出 进出 高低 大小 多少 开关 开闭 内外 早晚 男女 公母 买卖 增减 加减 升降 涨跌 冷热 长短 左右
    新旧 新老 日夜 交退 存取 借还 收发 快慢 正反 亮暗 轻重 首末 单双"""
_FLIPS = [(pole[side], pole[1 - side]) for pole in _POLES.split() for side in (0, 1)]
_PREFIXES = ("un", "de", "dis", "in")
_PARTICLES = {"on": "off", "off": "on", "in": "out", "out": "in", "up": "down", "down": "up"}
_FIXED = _PARTICLES | OPPOSITE_WAYS


def find_opposed(a: Side, b: Side, antonyms: Antonyms) -> Iterator[tuple[int, int]]:
    """Yield the places of opposed words, each of which is what its own sentence is about and the other is not."""
    pieces = b.wording.pieces
    for x, i in a.wording.pieces.items():
        for opposites in (antonyms.of(x), _formed_opposites(x)):
            if opposites and not pieces.keys().isdisjoint(opposites):
                for y in sorted(pieces.keys() & opposites):
                    if not (_is_shared(a, i, x) or _is_shared(b, pieces[y], y)):
                        yield i, pieces[y]


@by_word
def _formed_opposites(word: str) -> tuple[str, ...]:
    if word in _FIXED:
        return (_FIXED[word],)
    if not word.isascii():
        return tuple(word.replace(pole, other, 1) for pole, other in _FLIPS if pole in word)
    stripped = [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
    formed = (*stripped, *(prefix + word for prefix in _PREFIXES))
    return tuple(other for other in formed if min(len(word), len(other)) > 3)


def _is_shared(side: Side, at: int, word: str) -> bool:
    """Whether the other sentence says this too, and not just as background: 开通后怎么关闭 is not about 开通."""
    there = side.other.pieces.get(word, side.partner(at))
    return there is not None and (side.wording.is_done(at) or not side.other.is_done(there))


def judge_opposed(a: Side, b: Side, opposed: list[tuple[int, int]]) -> Iterator[Conflict]:
    """Yield the opposed words that make the sentences differ."""
    for i, j in opposed:
        if _is_remedy(a.wording, i, b.wording, j) or _is_remedy(b.wording, j, a.wording, i):
            continue
        if _is_either_way(a.wording, i) and _is_either_way(b.wording, j):
            continue
        if _is_slight(a.wording, i) and _is_slight(b.wording, j) and not a.has_same_neighbour(i, j):
            continue
        if otherwise_alike(a, b, i, j):
            yield Conflict("opposite", a.wording.words[i], b.wording.words[j])


def _is_remedy(state: Wording, i: int, wish: Wording, j: int) -> bool:
    """Whether one sentence has a trouble and the other asks how to end it: 卡被冻结了, 怎么解冻."""
    return state.is_done(i) and wish.is_asked(j)


def _is_either_way(wording: Wording, at: int) -> bool:
    """Whether a question asks for a quality, so that its opposite has the same answer: 贵吗, 便宜吗."""
    word, following = wording.words[at], "".join(wording.after(at))
    asks = (
        following in ("吗", "么", "的吗")
        or following.startswith("不" + word[0])
        or wording.before(at, 1) in (["不"], ["是否"])
    )
    return asks and (wording.letters[at] in "ab" or word in ("免费", "收费"))


def _is_slight(wording: Wording, at: int) -> bool:
    """Whether a word has too many uses to count on its own: 下, 后, on."""
    word = wording.words[at]
    return word in _PARTICLES or (len(word) == 1 and wording.letters[at] not in "va")
