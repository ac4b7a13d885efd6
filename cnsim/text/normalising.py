"""One spelling for text that differs only in width, script or case."""

import re
import unicodedata
from functools import cache, lru_cache

import opencc

# Control characters, lone surrogates and zero-width marks: invisible, and some crash the converters.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\u200b-\u200f\u2060\ufe0f\ufeff]")
# Everything but letters and digits, except marks that change a number (3.8, 1-3, -5) or a name (c++, c#).
_PUNCTUATION = re.compile(r"(?!(?<=\d)[.:/~]\d|-\d|(?<=[a-z0-9+])[+#%])[\W_]")


@cache
def _simplifier() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")


@lru_cache(maxsize=64)  # one question is normalised by several steps
def normalise(text: str) -> str:
    """Return the text in NFKC, simplified characters and lower case, with single spaces."""
    text = " ".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).lower().split())
    return text if text.isascii() else str(_simplifier().convert(text))


def fingerprint(text: str) -> str:
    """Return a key that two texts share if they differ only in script, case, spaces and punctuation."""
    text = normalise(text)
    return _PUNCTUATION.sub("", text) or text
