"""The marks that start a question or an answer in running text."""

import re

_NUMBER = r"[\d一二三四五六七八九十百]{1,6}"
_LEAD = rf"\s{{0,20}}(?:#{{1,6}} ?|[-*•·●■◆>] ?)?(?:\*\*)?(?:[(（]?{_NUMBER}[.、．)）] ?)?(?:\*\*)?"


def _marker(words: str, bare: str = "(?!)") -> str:
    """问：, 问题 1：, 【问题】, and for `bare` words, which start no ordinary sentence, also Q1. and 问题一、"""
    return (
        rf"(?:[【\[](?:{words}) ?(?:{_NUMBER})?[】\]][:：]?|(?:{words}) ?(?:{_NUMBER})? ?(?:\*\*)?[:：︰]"
        rf"|(?:{bare}) ?{_NUMBER}[.、．)） ](?!\d))"
    )


_QUESTION = _marker(r"标准问题?|常见问题(?= ?\d)|[问問][题題]?|提[问問]|[QＱ]|question", "[问問][题題]|[QＱ]|question")
_ANSWER = _marker("标准答案|答案?|回答|回[复覆]|答[复覆]|解答|[AＡ]|answer", "答案|[AＡ]|answer")
_NO_OPTION = r"(?!\s*A\W[^\n]*\n\s*B\W)"  # an A with a B under it is the first of several options

QUESTION = re.compile(rf"{_LEAD}(?:{_QUESTION}|[QＱ][.、．])|#+ ?\?", re.IGNORECASE)
ANSWER = re.compile(rf"{_NO_OPTION}(?:{_LEAD}{_ANSWER}|[AＡ]\. )", re.IGNORECASE)
INLINE_ANSWER = re.compile(rf"(?<=[\s,，?？。*])(?:\*\*)?{_ANSWER}(?!.*\bB[:：])", re.IGNORECASE)
SIMILAR = re.compile(_LEAD + _marker("相似问[题法]?|扩展问题?|其他问法|similar"), re.IGNORECASE)
CATEGORY = re.compile(_LEAD + _marker("分类|类别|category"), re.IGNORECASE)


def after(marker: re.Match[str]) -> str:
    """Return what follows a mark, less the end of any bold that began in the mark."""
    rest = marker.string[marker.end() :]
    return (rest.replace("**", "", 1) if marker[0].count("**") % 2 else rest).strip()
