"""What a short text sounds like: Chinese, a question, or the title of a section."""

import re

CHINESE = re.compile("[\u3400-\u9fff]")
SECTION = re.compile(
    r"(?:[一二三四五六七八九十]{1,3}[、.．]|第[一二三四五六七八九十\d]{1,3}(?:部分|[章节类篇])[ 、:：]?"
    r"|[【■◆]|[=—]{2,20}) ?(?P<title>[^，。,【】=—\n]{1,30}?)[】:： =—]{0,20}$"
)

_ASKS = re.compile(
    r"[?？][\s*”\"）)]*$|[吗嗎呢么麼][\s。]*$|怎[么麼样樣]|如何|什[么麼]|为何|為何|哪|啥|咋|多[少久长長大]"
    r"|[几幾][点點天个個次岁号]|是否|能否|可否|(.)不\1|有[没沒]有"
    r"|^(?i:how|what|why|when|where|who|which|can|do|does|is|are)\s"
)


def asks(text: str) -> bool:
    """Whether a text is worded as a question."""
    return len(text) <= 200 and _ASKS.search(text) is not None


def ends_asking(text: str) -> bool:
    """Whether a text ends in a question mark."""
    return text.rstrip("* ").endswith(("?", "？"))
