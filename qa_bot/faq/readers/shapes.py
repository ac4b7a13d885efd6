"""The shape of a line that may be a question: a heading, bold, numbered, or merely worded as one."""

import re
from typing import NamedTuple

from qa_bot.faq.phrasing import asks, ends_asking
from qa_bot.faq.readers.lines import BOLD, HEADING
from qa_bot.faq.readers.markers import INLINE_ANSWER

BARE, ONE_LINE, PLAIN = "?", "?…", ""  # a question alone; a question and its answer; a short line that is no sentence

_NUMBERINGS = {
    "一、": r"[一二三四五六七八九十百]{1,5}[、.．]|第[一二三四五六七八九十百\d]{1,5}(?:部分|[条问题章])[、.．:： ]?",
    "1.1": r"\d{1,3}(?:\.\d{1,3}){1,3}[、.． ]",
    "1.": r"(?!\d{3,}\.[a-z])\d{1,6}[.．](?:(?!\d)|(?=\d{3}))",  # neither 12306.cn nor 3.8 版
    "1、": r"\d{1,6}(?:、|[:：](?!\d))",
    "01": r"\d{1,3}(?: +|\t)(?=\D{4})(?![元天个年月日号小分点折件次岁])",
    "(一)": r"[(（][一二三四五六七八九十]{1,3}[)）]",
    "(1)": r"[(（\[【]?\d{1,6}[)）\]】]|[①-⑳]",
    "•": r"[-*] |[•·●■◆▶★]",
}
_NUMBER = re.compile("|".join(f"({pattern})" for pattern in _NUMBERINGS.values()))
_ANCHORS = re.compile(r"\[([^][]*)\]\([^()]*\)|\{#[^{}]*\}|</?a\b[^<>]*>")
_ASKED_AND_ANSWERED = re.compile(r"([^?？。]{2,100}[?？])(?:\*\*)?+[\s:：—-]*+([^”\"）)\]*].*)")


class Head(NamedTuple):
    """A line that may start an entry."""

    line: int
    shape: str  # such as "##", "**" or "1."
    number: int  # 0 if it has none
    whole: str  # its text, without the marks of its shape
    title: str  # the same, up to what may be an answer
    rest: str


def read_head(line: int, text: str) -> Head | None:
    """Return the line's shape and parts, or None if it is ordinary text."""
    shape, whole, value = "", text.strip(), 0
    if heading := HEADING.fullmatch(whole):
        shape, whole = heading[1], _ANCHORS.sub(r"\1", heading[2][:500]).rstrip(" #").strip("*")
    elif bracketed := re.fullmatch(r"【([^】]+)】", whole):
        shape, whole = "【", bracketed[1]
    elif BOLD.fullmatch(whole):
        shape, whole = "**", whole.replace("**", "")
    title, rest, deliberate = whole, "", bool(shape)
    if number := _NUMBER.match(whole):
        shape = shape or list(_NUMBERINGS)[(number.lastindex or 1) - 1]
        value = 0 if deliberate else int(["0", *re.findall(r"\d+", number[0])][-1])
        title = whole = whole[number.end() :].strip()
    if inline := INLINE_ANSWER.search(whole):
        title, rest = whole[: inline.start()].strip(), whole[inline.start() :]
    elif not (deliberate or ends_asking(whole)) and (both := _ASKED_AND_ANSWERED.fullmatch(whole)):
        title, rest = both.groups()
    if not 0 < len(title) <= 200 or "\n" in title or title.startswith("|"):
        return None
    if shape or rest:
        return Head(line, shape or ONE_LINE, value, whole, title, rest)
    if ends_asking(title) or (len(title) <= 30 and asks(title) and not re.search("[，。！,.!：:]", title)):
        return Head(line, BARE, 0, whole, title, "")
    return Head(line, PLAIN, 0, whole, title, "") if len(title) <= 60 and title[-1] not in "。.；;，," else None
