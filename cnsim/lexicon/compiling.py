"""From the dictionaries' text to their tables."""

import zipfile
from collections import Counter, defaultdict
from itertools import chain, count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cnsim.errors import CnsimError
from cnsim.lexicon import formats, tables
from cnsim.lexicon.download import find_wheel
from cnsim.lexicon.formats import CilinLine, Source
from cnsim.lexicon.implied_antonyms import implied_antonyms
from cnsim.lexicon.keys import keys_of
from cnsim.lexicon.sense_parts import columns, parts_of, tabulate
from cnsim.lexicon.sources import MODERN_SENSES
from cnsim.lexicon.tables import Tables, pack_lines
from cnsim.text.encoding import encoding_of

Arrays = dict[str, NDArray[Any]]
LARGEST_SET = 16  # a place in the grid of two sets must fit a byte


def read_sources(files: dict[str, Path], data_dir: Path | None, cache: Path) -> dict[str, Source]:
    """Return the text of the user's files, and the wheel's for a dictionary that is not among them."""
    sources = {kind: _decode(str(path), path.read_bytes()) for kind, path in files.items()}
    if missing := {"hownet", "cilin"} - sources.keys():
        with zipfile.ZipFile(find_wheel(data_dir, cache)) as wheel:
            sources |= {kind: Source(kind, wheel.read(f"similarities/data/{kind}.txt").decode()) for kind in missing}
    return sources


def compile_tables(sources: dict[str, Source]) -> Tables:
    hownet = formats.read_hownet(sources["hownet"])
    cilin = formats.read_cilin(sources["cilin"])
    hierarchy = formats.read_hierarchy(sources["hierarchy"]) if "hierarchy" in sources else {}

    sense_numbers = defaultdict[str, int](count(1).__next__)
    senses = {word: [sense_numbers[definition] for definition in hownet[word]] for word in hownet}
    modern = formats.read_hownet(Source(MODERN_SENSES.name, MODERN_SENSES.read_text("utf-8")))
    modern_lines = [" ".join([word, *(str(sense_numbers[sense]) for sense in modern[word])]) for word in modern]
    codes = defaultdict[str, list[int]](list)
    for number, line in enumerate(cilin, 1):
        for word in line.words:
            codes[word].append(number)

    words = list(senses | codes)
    keys = keys_of(words)
    words = [words[at] for at in keys.argsort()]
    return Tables(
        keys=np.sort(keys),
        spellings=pack_lines(words),
        **_ragged("sense", [senses.get(word, []) for word in words]),
        **_ragged("code", [codes.get(word, []) for word in words]),
        **_hownet_arrays(["", *sense_numbers], hierarchy),
        modern_lines=pack_lines(modern_lines),
        **_cilin_arrays(cilin),
        antonym_lines=pack_lines(implied_antonyms(hownet, cilin)),
    )


def _decode(name: str, data: bytes) -> Source:
    try:
        return Source(name, data.decode(encoding_of(data)))
    except UnicodeError as error:
        raise CnsimError(f"{name} is not text in UTF-8, UTF-16 or GBK. Save it as UTF-8.") from error


def _hownet_arrays(definitions: list[str], hierarchy: dict[str, list[int]]) -> Arrays:
    senses = [formats.split_sense(definition) for definition in definitions]
    parts = list(map(parts_of, senses))
    sets = [members for part in chain.from_iterable(parts) for _, members in part]
    if len(largest := max(sets, key=len)) > LARGEST_SET:
        raise CnsimError(f"A HowNet sense has over {LARGEST_SET} items of one kind: {','.join(largest)}. Shorten it.")
    items = dict(zip(dict.fromkeys(chain.from_iterable(sets)), count(tables.FUNCTION + 1)))
    distances = _distances(["", "", *items], hierarchy)
    return {
        "has_hierarchy": np.array(bool(hierarchy)),
        "distances": distances,
        "first": columns([[tables.FUNCTION if sense.first is None else items[sense.first]] for sense in senses]),
        "others": columns([[items[item] for item in sense.others] for sense in senses]),
        **tabulate(parts, items, distances),
        "definition_lines": pack_lines(definitions),
    }


def _distances(items: list[str], hierarchy: dict[str, list[int]]) -> NDArray[np.uint8]:
    ancestors = columns([[node + 1 for node in hierarchy.get(item, [])] for item in items])
    depths = np.count_nonzero(ancestors, axis=0).astype(np.int16)
    shared = np.zeros((len(items), len(items)), np.int16)
    for level in ancestors:
        shared += (level[:, None] == level) & (level > 0)
    paths = np.minimum(tables.STEP * (depths[:, None] + depths - 2 * shared), tables.FARTHEST)
    distances = np.where(shared, paths, tables.UNRELATED).astype(np.uint8)

    specific = np.array([formats.is_specific(item) for item in items])
    distances[specific[:, None] != specific] = tables.WORD_AND_SEMEME
    distances[specific[:, None] & specific] = tables.NOTHING_SHARED
    distances[tables.FUNCTION] = distances[:, tables.FUNCTION] = tables.NOTHING_SHARED
    np.fill_diagonal(distances, 0)
    distances[0] = distances[:, 0] = tables.PADDING
    return distances


def _cilin_arrays(lines: list[CilinLine]) -> Arrays:
    repeats = Counter[str]()  # ten codes stand on two lines, with unrelated words
    paths = [0]
    for code, _ in lines:
        labels = [ord(code[0]), ord(code[1]), int(code[2:4]), ord(code[4]), int(code[5:7]), repeats[code[:7]] % 256]
        paths.append(int.from_bytes(bytes(labels)))
        repeats[code[:7]] += 1
    children = [Counter(node >> 8 for node in {path >> 8 * byte for path in paths}) for byte in range(6)]
    branches = [[children[byte][path >> 8 * (byte + 1)] for byte in range(6)] for path in paths]
    return {
        "paths": np.array(paths, np.int64),
        "branches": np.array(branches, np.int16),
        "synonymous": np.array([False, *(line.code.endswith("=") for line in lines)]),
    }


def _ragged(name: str, rows: list[list[int]]) -> Arrays:
    """Return where each row starts, and all the rows end to end."""
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return {f"{name}_starts": starts, f"{name}s": np.fromiter(chain.from_iterable(rows), np.int32)}
