"""Words that deny, alone (不, never) or together with what they deny (未激活, 收不到)."""

import re

from cnsim.text.caching import by_word

_BARE = re.compile(
    "(?:[还并尚从也都绝决暂毫]|千万|[请切])?(?:[不没未无非别勿甭]|木有|没办法|不可以|不能够|不需要|不想要|不愿意|[没未]有|无[法需须]|没法|未[能曾]"
    "|不[是能可会要想愿用必需得再准许太让给])|not|no|never|cannot|(?:ca|do|did|does|is|was|wo|has|have)nt|unable|without|non|[a-z]+n't"
)
_PREFIXED = re.compile("(?:[不没未无非]|non-?(?=...))(.+)")
# 收不到 and 登录不了: the attempt fails.
RESULT = "(?:[了到上下出进开起动掉着成通过见来去回住清懂完好]|[出进上下过起回][来去])"
_INFIXED = re.compile(f"(.*)不{RESULT}.?")
# Words that are spelt with a negator and deny nothing.
_OPAQUE = re.compile(
    "非[常洲得要]|未[来必]|无人机|无[论线锡数聊奈比限非语]|不[过管论错仅但然良如少久断禁妨止光只同锈动丹]|没[事错准收]|不好意思|不得[不了已]"
    "|对不起|差不多|要不|了不起|怪不得|说不定|是不是|.*(.)[不没]\\1"
)
# Verbs that undo the next one: 取消绑定 is 解绑.
UNDOING = frozenset(
    """取消 解除 撤销 撤回 停止 终止 退出 关闭 关掉 停掉 去掉 暂停 放弃 拒绝 禁止 停 关 撤
    cancel stop undo""".split()  # noqa: SIM905
)


@by_word
def denied_part(word: str) -> str | None:
    """Return the part of a word that the word denies: "" for a bare negator, and None for a word that is not one."""
    if _BARE.fullmatch(word):
        return ""
    found = None if _OPAQUE.match(word) else _INFIXED.fullmatch(word) or _PREFIXED.fullmatch(word)
    return found[1] if found else None
