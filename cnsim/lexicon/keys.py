"""Finding words in a sorted array of 64-bit hashes, which needs no dictionary to be built at start-up."""

from collections.abc import Iterable
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray


def keys_of(words: Iterable[str]) -> NDArray[np.int64]:
    """Return each word's key, which is the same in every process and on every machine."""
    digests = [blake2b(word.encode("utf-8", "surrogatepass"), digest_size=8).digest() for word in words]
    return np.frombuffer(b"".join(digests), "<i8")


def find(table: NDArray[np.int64], keys: NDArray[np.int64]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Return a row of the sorted table for each key, and whether that row holds the key."""
    rows = table.searchsorted(keys) % len(table)
    return rows, table[rows] == keys
