"""Streaming a corpus as documents of content words."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from cnsim.errors import CnsimError
from cnsim.text import Segmenter, normalise
from cnsim.text.encoding import encoding_of

COMPRESSED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
TEXT_SUFFIXES = {"", ".txt", ".md", ".tsv", *COMPRESSED}
LONGEST_LINE = 100_000  # characters read at a time, so that a file with no line breaks streams too
# In place of the paper's stop list: conjunctions, interjections, numbers, sounds, prepositions, measure words,
# pronouns, particles and punctuation.
STOP_TAGS = ("c", "m", "o", "p", "q", "r", "u", "w", "x", "y")


def read_documents(corpus: Iterable[Path], max_words: int) -> Iterator[list[str]]:
    """Yield the content words of each document. One of more than `max_words` is cut into several.

    A file holds a document per line. In a folder each file is one document, unless it is compressed.
    """
    segmenter = Segmenter()
    for lines in chain.from_iterable(map(_documents, corpus)):
        tokens = chain.from_iterable(segmenter.cut(normalise(line)) for line in lines)
        words = (word for word, tag in tokens if not tag.startswith(STOP_TAGS) and tag != "e")
        while document := list(islice(words, max_words)):
            yield document


def _documents(path: Path) -> Iterator[Iterable[str]]:
    if not path.is_dir():
        yield from ([line] for line in _lines(path))
        return
    for file in sorted(path.rglob("*")):
        hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        if file.is_file() and file.suffix.lower() in TEXT_SUFFIXES and not hidden:
            yield from _documents(file) if file.suffix.lower() in COMPRESSED else [_lines(file)]


def _lines(path: Path) -> Iterator[str]:
    """Yield a file's lines; of a .tsv file, only the first column."""
    try:
        with COMPRESSED.get(path.suffix.lower(), open)(path, "rb") as file:
            head = file.read(LONGEST_LINE)
            file.seek(0)
            text = io.TextIOWrapper(file, encoding_of(head), errors="replace")
            for line in iter(lambda: text.readline(LONGEST_LINE), ""):
                yield line.partition("\t")[0] if ".tsv" in path.suffixes else line
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise CnsimError(f"Could not read {path}: {error}. Replace it, or leave it out.") from error
