"""Sentence vectors from a sentence-transformers model, each text encoded once."""

import hashlib
import sqlite3
import threading
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cnsim.errors import CnsimError

BATCH = 4096  # texts between saves, so that an interrupted run keeps its work


class Encoder:
    """A model, by hub name or folder. It loads on first use, so a server can fork first."""

    def __init__(self, name: str, cache_folder: Path) -> None:
        self.name = name
        self._folder = cache_folder
        self._lock = threading.Lock()  # the tokenizer may not be used by two threads at once

    @cached_property
    def _model(self) -> Any:
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError as error:
            raise CnsimError("A sentence encoder needs the encoder extra: pip install '.[encoder]'") from error
        try:
            return SentenceTransformer(self.name, device="cpu")
        except (OSError, ValueError) as error:
            raise CnsimError(
                f"The encoder {self.name!r} did not load. Give a sentence-transformers model's hub name or folder."
            ) from error

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Return a unit vector per text, and keep nothing: for visitors' messages."""
        with self._lock:
            vectors = self._model.encode(list(texts), batch_size=64, normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, np.float32)

    def encode_once(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Return a unit vector per text, from the cache on disk where it has one."""
        self._folder.mkdir(parents=True, exist_ok=True)
        keys = [hashlib.blake2b(text.encode(), digest_size=16).digest() for text in texts]
        with closing(sqlite3.connect(self._folder / f"{self._identity()}.sqlite", timeout=60)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
            known = {key for (key,) in cache.execute("SELECT key FROM vectors")}
            missing = sorted(
                {(len(text), key, text) for key, text in zip(keys, texts, strict=True) if key not in known}
            )
            for start in range(0, len(missing), BATCH):
                _, new_keys, new_texts = zip(*missing[start : start + BATCH], strict=True)
                rows = zip(new_keys, map(bytes, self.encode(new_texts).astype(np.float16)), strict=True)
                with cache:
                    cache.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
            stored = [cache.execute("SELECT vector FROM vectors WHERE key = ?", (key,)).fetchone()[0] for key in keys]
        return np.frombuffer(b"".join(stored), np.float16).reshape(len(texts), -1).astype(np.float32)

    def _identity(self) -> str:
        """A model retrained into the same folder must not read the old model's vectors."""
        files = sorted((str(path), path.stat().st_mtime_ns) for path in Path(self.name).rglob("*"))
        return hashlib.blake2b(repr((self.name, files)).encode(), digest_size=8).hexdigest()
