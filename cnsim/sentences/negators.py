"""Words that deny."""

import re

_NEGATIVE = re.compile("^[不没未无非别勿]$|^[不没][是有能会要想用可]|^无法|^(?:not|no|never|cannot)$|n't$")


def is_negative(word: str) -> bool:
    return bool(_NEGATIVE.search(word))
