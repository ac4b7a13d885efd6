"""What a word speaks of besides itself: the halves of a compound, and the way that it points."""

import re

from cnsim.text.caching import by_word

# Any verb of one side opposes any of the other, so that no list need hold every pair. A side's piece is its pattern.
_WAYS = (
    (
        "开[通启户]|打开|启[用动]|添加|新增|加入|绑定?|注册|安装|订[阅购]|授[予权]|恢复|签约|enable|activate|add|join",
        "[停关撤删禁解]|.?[停关撤删禁去拆移踢消解][掉除消止闭销用机]|取消|注销|销[户号卡]|屏蔽|收回|退[出订会租保网]"
        "|解[绑约]|disable|remove|delete|cancel|stop|off",
    ),
    (
        "[加增涨升]|[增提扩加放延拉调改变弄][加高升大长多]|上[调浮涨升]|increase|raise|extend",
        "[减降跌]|[减降缩调改变弄][少低小短减]|下[调浮跌降]|decrease|reduce|lower|shorten",
    ),
    (".[入进]|进[来去]", ".出|出[来去]"),
    *((f".?{a}", f".?{b}") for a, b in ("高低", "大小", "长短", "快慢", "早晚", "轻重", "亮暗")),
)
OPPOSITE_WAYS = {way: other for pair in _WAYS for way, other in (pair, pair[::-1])}


@by_word
def read_pieces(word: str) -> list[str]:
    """Return 国际 and 航班 for 国际航班, 胖 for 太胖, and keys of `OPPOSITE_WAYS` for 调低."""
    pieces = [way for way in OPPOSITE_WAYS if re.fullmatch(way, word)]
    if len(word) > 1 and word[0] in "太很偏":
        pieces.append(word[1:])
    if len(word) > 2 and not word.isascii():
        pieces += [word[:2], word[2:], word[:-2]] if len(word) > 3 else [word[:2]]
    return pieces
