"""The one object that holds all language data."""

import os
from collections.abc import Iterable, Sequence
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from cnsim.errors import CnsimError
from cnsim.lexicon.meanings import Meanings
from cnsim.lexicon.records import LocalRecords, Words
from cnsim.lexicon.relations import Antonyms, Relation, read_list
from cnsim.lexicon.tables import load_tables, unpack_lines
from cnsim.lexicon.topic_model import SHIPPED, TopicModel
from cnsim.words.vectors import Vectors

if TYPE_CHECKING:
    from cnsim.lexicon.redis_cache import RedisRecords

CACHED_WORDS = 8192  # about 1.4 kB each
BATCH = 1024  # words in one trip to Redis


class Lexicon:
    """HowNet, CiLin, the word lists, the topic model and the word vectors. Safe to share between threads and forks.

    `data_dir` is a folder with the user's own dictionary files, and `topics` one made by `cnsim train topics`; they
    default to $CNSIM_DATA_DIR and $CNSIM_TOPICS. The first use downloads and compiles the dictionaries.
    """

    def __init__(
        self, data_dir: str | Path | None = None, topics: str | Path | None = None, redis_url: str | None = None
    ) -> None:
        data_dir = data_dir or os.environ.get("CNSIM_DATA_DIR")
        self.topic_model = TopicModel(Path(topics or os.environ.get("CNSIM_TOPICS") or SHIPPED).expanduser())
        self.tables, version = load_tables(Path(data_dir).expanduser() if data_dir else None)
        self.has_hierarchy = bool(self.tables.has_hierarchy)
        self.vectors = Vectors()
        self.meanings = Meanings(self.tables, self.vectors)
        self.antonyms = Antonyms(implied=unpack_lines(self.tables.antonym_lines))
        self.synonyms = Relation(read_list("synonyms"))

        self._local = LocalRecords(self.tables, self.topic_model)
        self._redis: RedisRecords | None = None
        if redis_url:
            from cnsim.lexicon import redis_cache  # slow to import

            self._redis = redis_cache.RedisRecords(redis_url, self._local, f"{version}:{self.topic_model.version()}")
        self._row = np.dtype([("record", self._local.dtype), ("vector", np.float32, self.meanings.width)])
        self._cache: dict[str, bytes] = {}

    def look_up(self, words: Sequence[str]) -> Words:
        """Return what is known of normalised words: from this process's cache, else Redis, else the local files."""
        joined = b"".join([self._rows(words[start : start + BATCH]) for start in range(0, len(words), BATCH)])
        rows = np.frombuffer(joined, self._row)
        return Words(list(words), rows["record"], rows["vector"])

    def with_antonyms(self, pairs: Iterable[tuple[str, str]]) -> "Lexicon":
        """Return a lexicon that shares this one's data and knows more pairs of normalised antonyms."""
        lexicon = copy(self)
        lexicon.antonyms = self.antonyms.extended(pairs)
        return lexicon

    def warm(self) -> int:
        """Store every known word's record in Redis, and return how many there are."""
        words = list({*self.tables.words, *self.topic_model.words()})
        for start in range(0, len(words), BATCH):
            if not (self._redis and self._redis.write(self._local.read(words[start : start + BATCH]))):
                raise CnsimError("Redis did not take the records. Check its URL, that it runs and that it has room.")
        return len(words)

    def redis_counts(self) -> dict[str, int] | None:
        """Return the `hits` and `misses` of all processes, or None if Redis is not set or does not answer."""
        return self._redis.counts() if self._redis else None

    def _rows(self, words: Sequence[str]) -> bytes:
        rows = [self._cache.get(word, b"") for word in words]
        if not all(rows):
            fetched = self._fetch(list({word for word, row in zip(words, rows, strict=True) if not row}))
            rows = [row or fetched[word] for word, row in zip(words, rows, strict=True)]
        return b"".join(rows)

    def _fetch(self, words: list[str]) -> dict[str, bytes]:
        rows = np.empty(len(words), self._row)
        rows["record"] = (self._redis or self._local).read(words)
        rows["vector"] = self.vectors.embed(words)
        fetched = dict(zip(words, rows.view(f"V{rows.itemsize}").tolist(), strict=True))
        if len(self._cache) > CACHED_WORDS:
            self._cache.clear()  # cruder than evicting the oldest, but it needs no lock, and common words soon return
        self._cache |= fetched
        return fetched
