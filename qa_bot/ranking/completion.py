"""Completing a half-typed question from the stored wordings: by its characters, its pinyin or its initials."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate

from cnsim.text import fingerprint
from cnsim.text.pinyin import readings
from qa_bot.faq.entry import Entry

MAX_TYPED_LENGTH = 40  # anything longer is a story, not the start of a stored question

# The pinyin table has one reading per character. In these everyday words the other one is typed (model-written).
_OTHER_READINGS = {
    "Hang": "(?<=[银分支排])行|行(?=业)",
    "Chong": "重(?=[置新复设装启试发])",
    "Huan": "(?<=[退归偿返])还|还(?=[款钱贷车书原])",
    "Chang": "(?<=[多时延])长|长(?=[期时度途按])",
    "Tiao": "(?<=空)调|调(?=[整节])",
    "Pian": "便(?=宜)",
    "Yue": "(?<=音)乐",
    "Chai": "(?<=出)差|差(?=旅)",
    "Kuai": "会(?=计)",
}
_OTHER_READING = re.compile("|".join(f"(?P<{reading}>{place})" for reading, place in _OTHER_READINGS.items()))
_LATIN_WORD = re.compile("[a-z]+")


class Completer:
    """Finds the entries with a wording that holds what was typed."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        wordings = [(wording, entry) for entry in entries for wording in entry.wordings]
        # The order in which they are offered: standard questions before similar ones, and short before long.
        wordings.sort(key=lambda pair: (pair[0] != pair[1].question, len(pair[0])))
        keys = [fingerprint(wording) for wording, _ in wordings]
        self._entries = [entry for _, entry in wordings]
        self._spellings = _Lines(keys)
        self._sounds = _Lines(map(_sound, keys))

    def complete(self, typed: str, limit: int = 5, hidden: Container[str] = frozenset()) -> list[Entry]:
        """Return entries, best first: characters before sounds, and a wording's start before its middle."""
        key = fingerprint(typed) if len(typed) <= MAX_TYPED_LENGTH else ""
        found: dict[str, Entry] = {}
        for line in self._matching_lines(key) if key else ():
            if len(found) == limit:
                break
            entry = self._entries[line]
            if entry.id not in hidden:
                found[entry.id] = entry
        return list(found.values())

    def _matching_lines(self, key: str) -> Iterator[int]:
        yield from self._spellings.find(re.escape(key))
        if len(key) > 1:  # one sound fits too much to be a help
            yield from self._sounds.find(_sound_pattern(key))


class _Lines:
    """Many short texts joined into one, which a regular expression scans at the speed of C."""

    def __init__(self, lines: Iterable[str]) -> None:
        marked = [f"\n{line}" for line in lines]
        self._text = "".join(marked)
        self._ends = list(accumulate(map(len, marked)))

    def find(self, pattern: str) -> Iterator[int]:
        """Yield the numbers of the lines that start with the pattern, then of those that hold it anywhere."""
        for start in ("\n", ""):
            for match in re.finditer(start + pattern, self._text):
                yield bisect_left(self._ends, match.end())


def _sound(key: str) -> str:
    """Write each character as its syllable with a capital: 怎么退款 is ZenMeTuiKuan. A Latin word is one syllable."""
    key = _LATIN_WORD.sub(lambda match: match[0].capitalize(), key)
    key = _OTHER_READING.sub(lambda match: str(match.lastgroup), key)
    return key.translate(_capitalised_readings())


@cache
def _capitalised_readings() -> dict[int, str]:
    return {ord(character): syllable.capitalize() for character, syllable in readings().items()}


def _sound_pattern(key: str) -> str:
    """Match characters by their whole syllables, and letters as pinyin in which any syllable may be cut short."""
    pattern = ""
    for run in re.findall("[a-z]|[^a-z]+", key):
        if not "a" <= run <= "z":
            pattern += re.escape(_sound(run))
        elif pattern:  # the letter goes on with this syllable, or starts the next
            pattern += f"(?:{run}|[a-z]*+{run.upper()})"
        else:
            pattern = run.upper()
    return pattern if "a" <= key[-1] <= "z" else f"{pattern}(?![a-z])"
