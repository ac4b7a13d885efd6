"""Taking telephone, ID-card and bank-card numbers and e-mail addresses out of a visitor's question."""

import re

# Full-width letters, digits and the marks of an address become ASCII, and invisible characters go.
_PLAIN = {ord(mark) + 0xFEE0: mark for mark in map(chr, range(0x21, 0x7F)) if mark.isalnum() or mark in "@._-+"}
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff\u20e3]")

_EMAIL = re.compile(r"[a-z0-9._%+-]+\s*@\s*[a-z0-9-]+(?:(?:\s?\.\s?|[。点])[a-z0-9-]+)+", re.IGNORECASE)
_DIGIT = r"[\d⓪①-⑨〇零幺一二三四五六七八九壹贰叁肆伍陆柒捌玖]"
_GAP = r"[\s\-‐-―−~～_.·•/*()（）,，、]"
LEAST_DIGITS = 7  # a landline without its area code
_NUMBER = re.compile(rf"\+?{_DIGIT}(?:{_GAP}{{0,4}}{_DIGIT}){{{LEAST_DIGITS - 1},}}(?:\s?[xX](?![a-zA-Z]))?")

# Long numbers that identify nobody, and that a question needs.
_YEAR = r"(?:19|20)\d\d"
_DATE = re.compile(rf"{_YEAR}[-./](?:0?[1-9]|1[0-2])[-./][0-3]?\d(?: [0-2]?\d)?|{_YEAR}\s?[-~～—/]\s?{_YEAR}")
_AMOUNT = re.compile(r"(?:[\d,.]{,9}|\d{,5}[-~～]\d{,5})\s?(?:元|块|万|美元|积分|公里)")


def mask(question: str) -> str:
    """Return the question with [邮箱] for each address and [号码] for each long number, however it is spaced."""
    plain = _INVISIBLE.sub("", question).translate(_PLAIN)
    return _NUMBER.sub(_masked_number, _EMAIL.sub("[邮箱]", plain))


def _masked_number(number: re.Match[str]) -> str:
    harmless = _DATE.fullmatch(number[0]) or _AMOUNT.match(number.string, number.start())
    return number[0] if harmless else "[号码]"
