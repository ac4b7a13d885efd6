"""Reading the text of HowNet's senses, its sememe hierarchy and CiLin."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cnsim.errors import CnsimError
from cnsim.text import normalise

SYMBOLS = "#%$*+&@?!~^"


class Source(NamedTuple):
    """A dictionary's text, and the name by which to blame it."""

    name: str
    text: str


class Sense(NamedTuple):
    """A HowNet definition in Liu & Li's four parts."""

    first: str | None  # None for a function word
    others: tuple[str, ...]
    keyed: dict[str, tuple[str, ...]]  # by role (part 3) or by symbol (part 4)


class CilinLine(NamedTuple):
    code: str
    words: list[str]


def read_hownet(source: Source) -> dict[str, list[str]]:
    """Return each word's distinct definitions, in the file's order."""
    lines = list(_lines(source, r"([^\t]+)\t[^\t]*\t\s*(\S.*)", "word<TAB>part of speech<TAB>definition"))
    spellings = _spellings({word.strip() for word, _ in lines})
    senses: dict[str, list[str]] = {}
    for word, definition in lines:
        if definition not in (own := senses.setdefault(spellings[word.strip()], [])):
            own.append(definition)
    return senses


def read_cilin(source: Source) -> list[CilinLine]:
    lines = list(_lines(source, r"([A-Z][a-z][0-9]{2}[A-Z][0-9]{2}[=#@])\s*(.+)", "Aa01A01= word word ..."))
    spellings = _spellings({word for _, words in lines for word in words.split()})
    return [CilinLine(code, [spellings[word] for word in words.split()]) for code, words in lines]


def read_hierarchy(source: Source) -> dict[str, list[int]]:
    """Return each sememe's line of ancestors as node numbers, from the root down to itself."""
    lines = _lines(source, r"(\d+)\s+(\S.*?)\s+(\d+)", "number sememe parent's number")
    nodes = {int(number): (name, int(parent)) for number, name, parent in lines}
    ancestors: dict[str, list[int]] = {}
    for number, (name, parent) in nodes.items():
        line = [number]
        while parent != line[0]:
            if parent not in nodes or parent in line:
                raise CnsimError(f"{source.name}: {name} does not lead up to a root. Is the file complete?")
            line.insert(0, parent)
            parent = nodes[parent][1]
        ancestors.setdefault(name, line)
    return ancestors


def split_sense(definition: str) -> Sense:
    items = [item.strip() for item in definition.strip("{}").split(",") if item.strip()]
    if definition.startswith("{") or not items:
        return Sense(None, tuple(items), {})
    plain, keyed = [], dict[str, tuple[str, ...]]()
    for item in items:
        if item[0] in SYMBOLS:
            keyed[item[0]] = (*keyed.get(item[0], ()), item[1:])
        elif "=" in item and not is_specific(item):
            role, _, value = item.partition("=")
            keyed[role] = (*keyed.get(role, ()), value)
        else:
            plain.append(item)
    # A few senses have no plain sememe (不等 is ^wait|等待): their first item stands in, as it is written.
    first = next((item for item in plain if not is_specific(item)), items[0])
    if first in plain:
        plain.remove(first)
    return Sense(first, tuple(plain), keyed)


def is_specific(item: str) -> bool:
    """Tell whether an item is a specific word, such as (China|中国), and not a sememe."""
    return item.startswith("(")


def _lines(source: Source, pattern: str, shape: str) -> Iterator[tuple[str, ...]]:
    if not source.text.strip():
        raise CnsimError(f"{source.name} is empty. Replace it, or take it out of the folder.")
    for number, line in enumerate(source.text.splitlines(), 1):
        if match := re.fullmatch(pattern, line.strip()):
            yield match.groups()
        elif line.strip():
            raise CnsimError(f"{source.name}, line {number}: expected `{shape}`, not {line[:40]!r}.")


def _spellings(words: set[str]) -> dict[str, str]:
    """Spell each word as questions are spelt, unless that is another word of the dictionary (乾, 干)."""
    return {word: word if (spelt := normalise(word)) in words else spelt for word in words}
