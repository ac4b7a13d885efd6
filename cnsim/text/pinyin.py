"""How characters sound: for homophone typos, and for words typed in pinyin."""

from functools import cache
from pathlib import Path

# A line per syllable: the syllable, then its characters.
TABLE = Path(__file__).parent.parent / "models/vectors/pinyin.txt"


@cache
def readings() -> dict[str, str]:
    """Return each character's commonest reading, without its tone; ü is written v."""
    lines = map(str.split, TABLE.read_text("utf-8").splitlines())
    return {character: syllable for syllable, characters in lines for character in characters}


def syllables(text: str) -> list[str]:
    """Return one syllable per character of normalised text. Any other character stands for itself."""
    return list(map(readings().get, text, text))
