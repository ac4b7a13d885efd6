"""Refusing a text that is no FAQ, or far too long a one, before it is searched for questions."""

import re
from io import StringIO
from itertools import islice

from qa_bot.faq.limits import MAX_ROWS
from qa_bot.faq.phrasing import asks, ends_asking
from qa_bot.faq.readers.markers import QUESTION
from qa_bot.faq.reading import FaqError

_FENCED = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_CODE = re.compile(
    r"""(?x) [\w.$-]+ (?::\ [\w\[\],|\ ]+)? \ ?[-+:]?= | \[+[\w.:\ -]+\]+$  # an assignment, a [section]
    | (?:import|def|class|return|from\ \S+\ import)\ | [\w.]+\( | @\w | \#(?:!|include|define) | /[/*] | \"{3}
    | [\])}]+[,;]?$ | .* (?:[{(\[]|[\w)'"];|\):)$""",
    re.ASCII,
)


def refuse_code(start: str) -> None:
    """Refuse a program or a file of settings. Code in a FAQ's answers is fenced, or has questions between it."""
    lines = [line for line in map(str.strip, _FENCED.sub("", start).split("\n")) if line]
    others = [line for line in lines if not _CODE.match(line)]
    code = len(lines) - len(others)
    if code >= max(2, len(lines) / 4) and sum(map(asks, others)) * 20 < code:
        raise FaqError("文件像是程序代码或配置，没有找到问答。如果它是问答，请在每个问题前写“问：”、答案前写“答：”。")


def refuse_too_many(text: str) -> None:
    """Refuse a text with too many questions even if each answer ends in one. The exact count comes later."""
    most = 2 * MAX_ROWS
    if text.count("\n") > most:
        questions = (line for line in StringIO(text) if ends_asking(line.rstrip()) or QUESTION.match(line))
        if any(islice(questions, most, None)):
            raise FaqError.too_many_rows()
