"""A topic model's folder: each word's column of the LDA topic-word matrix."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cnsim.errors import CnsimError
from cnsim.lexicon.keys import find, keys_of

SHIPPED = Path(__file__).parent.parent / "models/topics"


class TopicModel:
    """Topic vectors, a byte per topic. A byte is the square root of the share, so that small shares survive."""

    def __init__(self, folder: Path = SHIPPED) -> None:
        self.folder = folder
        try:
            self._keys: NDArray[np.int64] = np.load(folder / "keys.npy")
            self._roots: NDArray[np.uint8] = np.asarray(np.load(folder / "topics.npy", mmap_mode="r"))
            if self._roots.ndim != 2 or not 0 < len(self._keys) == len(self._roots):
                raise ValueError("its files do not belong together")
        except (OSError, ValueError, EOFError) as error:
            raise CnsimError(f"{folder} is not a topic model ({error}). Make one with `cnsim train topics`.") from error
        self.topics: int = self._roots.shape[1]

    def vectors(self, keys: NDArray[np.int64]) -> NDArray[np.float32]:
        """Return a unit vector for each word's key, or NaNs for a word that the model lacks."""
        rows, known = find(self._keys, keys)
        shares: NDArray[np.float32] = np.square(self._roots[rows], dtype=np.float32)
        lengths = np.where(known, np.sqrt(np.vecdot(shares, shares)), np.nan)
        shares /= lengths[:, None]
        return shares

    def words(self) -> list[str]:
        return (self.folder / "words.txt").read_text("utf-8").split("\n")

    def version(self) -> str:
        """Return a name that changes with the model's content."""
        digest = hashlib.sha256(self._keys.data)
        digest.update(self._roots.data)
        return digest.hexdigest()[:16]


def save_topic_model(folder: Path, words: Sequence[str], phi: NDArray[np.floating]) -> None:
    """Write a (topic, word) matrix of probabilities into a folder."""
    keys = keys_of(words)
    order = keys.argsort()
    roots = np.sqrt(phi / phi.max(axis=0)).T[order]
    np.save(folder / "keys.npy", keys[order])
    np.save(folder / "topics.npy", np.rint(255 * roots).astype(np.uint8, order="C"))
    (folder / "words.txt").write_text("\n".join(words[at] for at in order), "utf-8")
