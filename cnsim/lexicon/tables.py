"""The compiled dictionaries: their arrays, and the file that keeps them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cnsim.errors import CnsimError
from cnsim.lexicon import sources

# How far apart two HowNet items are, in a byte: the more alike, the less. An edge of the hierarchy counts STEP.
STEP = 2
UNRELATED = 20 * STEP  # sememes of different trees
WORD_AND_SEMEME = 6 * STEP + 1
FARTHEST, NOTHING_SHARED, PADDING = 252, 253, 254
FUNCTION = 1  # the item that stands first in a function word's sense


@dataclass(frozen=True)
class Tables:
    """HowNet and CiLin as arrays. Items, senses and codes are numbered from 1, so that 0 can pad."""

    keys: NDArray[np.int64]  # of the words, sorted
    spellings: NDArray[np.uint8]  # the words, as lines of UTF-8
    sense_starts: NDArray[np.int32]  # word i has senses[sense_starts[i] : sense_starts[i + 1]]
    senses: NDArray[np.int32]
    code_starts: NDArray[np.int32]  # likewise
    codes: NDArray[np.int32]

    has_hierarchy: NDArray[np.bool_]
    distances: NDArray[np.uint8]  # (item, item)
    first: NDArray[np.int64]  # (1, sense): part 1, an item
    others: NDArray[np.int64]  # (place, sense): the items of part 2
    classes: NDArray[np.int64]  # (sense, part)
    row_starts: NDArray[np.int64]  # two classes, i >= j, score part_scores[part_cells[row_starts[i] + j]]
    part_cells: NDArray[np.unsignedinteger]
    part_scores: NDArray[np.float64]
    definition_lines: NDArray[np.uint8]  # the senses as HowNet writes them
    modern_lines: NDArray[np.uint8]  # a word, then the numbers of its senses that are newer than HowNet

    paths: NDArray[np.int64]  # a CiLin line's five labels, a byte each, above a byte that parts lines with one code
    branches: NDArray[np.int16]  # (code, byte of the path): the children of the node above that label
    synonymous: NDArray[np.bool_]  # whether the line's mark is =

    antonym_lines: NDArray[np.uint8]  # opposites that the dictionaries imply, written as in antonyms.txt

    @cached_property
    def words(self) -> list[str]:
        return unpack_lines(self.spellings)

    @cached_property
    def definitions(self) -> list[str]:
        return unpack_lines(self.definition_lines)

    @cached_property
    def modern(self) -> dict[str, list[int]]:
        return {word: list(map(int, senses)) for word, *senses in map(str.split, unpack_lines(self.modern_lines))}


def pack_lines(lines: list[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def unpack_lines(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")


def load_tables(data_dir: Path | None) -> tuple[Tables, str]:
    """Return the tables and their version. They are compiled if the cache has no intact copy."""
    try:
        files = sources.own_files(data_dir)
        version = sources.version_of(files)
        path = sources.cache_folder() / f"dictionaries-{version}.npz"
        return _read(path) or _make(path, files, data_dir), version
    except OSError as error:
        raise CnsimError(
            f"Could not prepare the language data: {error}. CNSIM_CACHE_DIR must name a folder that can be written "
            "to, and CNSIM_DATA_DIR, if set, one that can be read."
        ) from error


def _read(path: Path) -> Tables | None:
    # Read whole, not mapped: the archive's checksums then reveal any damage, and a file cut short under a running
    # server cannot crash it. Forked workers share the arrays all the same.
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            return Tables(**arrays)
    except Exception:  # missing, or damaged in any of many ways
        return None


def _make(path: Path, files: dict[str, Path], data_dir: Path | None) -> Tables:
    # Imported here because only a first run needs them.
    from filelock import FileLock

    from cnsim.lexicon.compiling import compile_tables, read_sources

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.parent / "lock"):
        if made_meanwhile := _read(path):
            return made_meanwhile
        tables = compile_tables(read_sources(files, data_dir, path.parent))
        draft = path.with_name("draft.npz")
        try:
            np.savez(draft, **vars(tables))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        return tables
