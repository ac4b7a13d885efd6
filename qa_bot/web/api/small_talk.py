"""Messages that are not questions: a greeting, thanks, a goodbye, or a request for a person."""

import re

from cnsim.text import fingerprint

_LONGEST = 40
_PARTICLES = "[啊呀哈哦啦呢吧了哟喔嘛]*"

# Model-written. A pattern must cover the whole message, so 你好，怎么退款 is a question.
_PATTERNS = {
    "hello": "(你|您|你们|大家|早上|上午|中午|下午|晚上|客服)好|哈[喽啰罗]|嗨|喂|早安?"
    "|有?人?在[吗么不]|在不在|有人[吗么]"
    "|(hello|hi|hey)(there)?|good(morning|afternoon|evening)",
    "thanks": "(好的?|嗯|ok|明白|知道|收到)?了?(非常|十分|太)?(谢谢|多谢|感谢|谢|辛苦)(你|您)?"
    "|(ok|many)?(thanks|thankyou|thx)(alot|verymuch|somuch)?",
    "goodbye": "再见|拜拜|晚安|没事了|没有?(别的|其他)?问题了|(good)?bye|seeyou",
    "handoff": "(请|麻烦)?(帮我|给我|我要|我想|我需要)?(转|转接|接|找|叫|联系|呼叫)?(一下|个)?"
    "((人工|真人)(客服|服务)?|客服)"
    "|(iwant|ineed)?(to)?((talk|speak)to)?(an?)?(human|liveagent|agent|realperson|person)(please)?",
}
_TOPICS = {topic: re.compile(f"(?:(?:{pattern}){_PARTICLES}){{1,3}}") for topic, pattern in _PATTERNS.items()}
TOPICS = tuple(_TOPICS)


def small_talk(message: str) -> str | None:
    """Return the message's topic, one of TOPICS, or None if it asks something."""
    if len(message) > _LONGEST:
        return None
    key = fingerprint(message)
    return next((topic for topic, pattern in _TOPICS.items() if pattern.fullmatch(key)), None)
