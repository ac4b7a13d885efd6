"""What is known of each word, as records of one size."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cnsim.lexicon.keys import find, keys_of
from cnsim.lexicon.tables import Tables
from cnsim.lexicon.topic_model import TopicModel


@dataclass(frozen=True, slots=True)
class Words:
    """Words, with a row of each array for each."""

    words: list[str]
    records: NDArray[Any]  # fields: key; senses and codes, padded with zeros; topics, NaN if unknown
    vectors: NDArray[np.float32]  # unit rows, or zeros

    def __len__(self) -> int:
        return len(self.words)


class LocalRecords:
    """Makes records from the compiled dictionaries and the topic model."""

    def __init__(self, tables: Tables, topics: TopicModel) -> None:
        self._keys = tables.keys
        self._topics = topics
        self._lists = {"senses": (tables.sense_starts, tables.senses), "codes": (tables.code_starts, tables.codes)}
        lists = [(field, "<i4", (np.diff(starts).max(),)) for field, (starts, _) in self._lists.items()]
        self.dtype = np.dtype([("key", "<i8"), *lists, ("topics", "<f4", (topics.topics,))])

    def read(self, words: Sequence[str]) -> NDArray[Any]:
        records = np.zeros(len(words), self.dtype)
        records["key"] = keys = keys_of(words)
        records["topics"] = self._topics.vectors(keys)
        rows, known = find(self._keys, keys)
        for field, (starts, numbers) in self._lists.items():
            places = starts[rows, None] + np.arange(self.dtype[field].shape[0])
            records[field] = numbers.take(places, mode="clip") * (places < starts[(rows + 1) * known, None])
        return records


def is_known(records: NDArray[Any]) -> NDArray[np.bool_]:
    """Tell for each record whether a dictionary or the topic model has its word."""
    known: NDArray[np.bool_] = (records["senses"][:, 0] + records["codes"][:, 0] > 0) | (records["topics"][:, 0] >= 0)
    return known
