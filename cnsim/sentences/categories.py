"""The word classes that the grammar and the conflict rules work with, one letter each.

jieba's tags are too many, and wrong for some of the commonest words (可以 is a conjunction to it, 无法 a noun).

    n noun      r pronoun    t time       f localiser   h determiner   m number      q classifier   b modifier
    v verb      o modal      a adjective  d adverb      p preposition  e 的          u aspect       y particle
    c "and"     k other conjunction       x English content word       w punctuation
"""

import re
from collections.abc import Sequence

from cnsim.text import Token
from cnsim.text.caching import by_word

_TAGS = {
    "v": "v vd vg vi vq df",
    "a": "a ag z",
    "d": "d ad dg",
    "b": "b mq",
    "u": "u ul ug uz ud uv",
    "y": "y e o",
    "k": "c",
    "e": "uj",
    "r": "r rr rz rg",
    "t": "t tg",
    "x": "eng",
} | {tag: tag for tag in "fmqpw"}
_FUNCTION_WORDS = {
    "d": """不 没 未 别 勿 不再 还没 并未 尚未 从未 怎么 怎样 如何 咋 为什么 为何 为啥 是否 是不是 一起 十分 只 才 就 都
        还 也 又 再 已 已经 很 太 最 多久 何时 一直 到底 究竟 难道 一般 具体 大概 请 一下 什么时候 啥时候 多长时间
        not never no also still just already yet please how why when where""",
    "o": """能 可 可以 能够 会 要 想 想要 需要 需 应该 必须 得 才能 不能 不可 不可以 不会 不要 不想 不用 不必 不得 无法
        没法 无需 能否 可否 能不能 可不可以 要不要 会不会
        can could will would should must may might do does did to i'd i'll i've
        can't cannot won't don't doesn't didn't couldn't wouldn't shouldn't haven't hasn't""",
    "v": """是 不是 有 没有 有没有 怎么办 怎么样 怎么回事 请问 问 知道 你好 您好 谢谢 进行 支持 办 办理 操作 处理 弄
        怎么弄 咋办 is are was were am be been have has had isn't aren't wasn't weren't i'm it's get need want""",
    "p": """把 将 被 让 给 从 向 往 对 比 在 由 替 帮 按 离
        of in on at for from with by about into without than via""",
    "c": "和 与 或 及 跟 或者 以及 还是 and or",
    "k": "if but because so that",
    "h": """这 那 哪 每 该 此 某 各 第 这个 那个 哪个 这些 那些 哪些 多少 几 几天 几点 几年 几个 几次 几岁
        a an the my your his her its our their this these those any some which much many""",
    "r": """我们 你们 他们 什么 啥 哪里 哪儿 这里 那里 这样 这么 那么
        i you he she it we they me him us them what who there""",
    "n": "时间 地方 位置 方法 办法 流程 步骤 情况 原因 意思 钱 价格 价钱 东西 业务 功能",
    "e": "的 之",
    "u": "掉",
    "y": "吗 呢 吧 啊 呀 嘛 么 啦 哦",
}
_BY_TAG = {tag: category for category, tags in _TAGS.items() for tag in tags.split()}
_BY_WORD = {word: category for category, words in _FUNCTION_WORDS.items() for word in words.split()}
_VERB_TAGGED_AS_NOUN = re.compile("(?<=d)n|(?<=o)n(?=[nr])")  # 怎么设置, 可以评价老师
# English has no tags here, so a word is taken for a verb where it follows a modal or a pronoun.
_ENGLISH_VERB = re.compile(r"(?:(?<=[or])|(?<=[or]d))x")


def categorise(tokens: Sequence[Token]) -> str:
    """Return one letter for each token."""
    letters = _VERB_TAGGED_AS_NOUN.sub("v", "".join(map(_category, tokens)))
    return _ENGLISH_VERB.sub("v", letters).replace("x", "n") if "x" in letters else letters


@by_word
def is_content(token: Token) -> bool:
    """Whether a word says what a sentence is about."""
    return token.word not in _BY_WORD and _category(token) in ("nvatbdmxrpqf" if len(token.word) > 1 else "nvatbdmx")


@by_word
def _category(token: Token) -> str:
    return _BY_WORD.get(token.word) or _BY_TAG.get(token.tag, "n")
