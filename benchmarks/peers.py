"""The rankers that qa-bot is compared with, behind its own line protocol: `python -m benchmarks.peers NAME FAQ`.

Each gets text normalised as ours is, scores every stored wording and takes an entry's best. With `answers`, it also
scores each question and answer as one text, and takes the mean of the two.
"""

import json
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cnsim.text import normalise
from qa_bot.faq import Entry, read_faq

MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
Scorer = Callable[[Any], NDArray[np.floating]]  # from a prepared question to a score per text


class Peer(ABC):
    sure: float  # the least score of an answer

    def __init__(self, entries: Sequence[Entry], answers: bool = False) -> None:
        self._entries = entries
        self._starts = np.cumsum([0] + [len(entry.wordings) for entry in entries])[:-1]
        self._wordings = self.index([wording for entry in entries for wording in entry.wordings])
        self._documents = self.index([f"{entry.question} {entry.answer}" for entry in entries]) if answers else None

    @abstractmethod
    def index(self, texts: list[str]) -> Scorer: ...

    @abstractmethod
    def prepare(self, question: str) -> Any:
        """Do once what both indexes need."""

    def ask(self, question: str) -> dict[str, Any]:
        prepared = self.prepare(question)
        scores = np.maximum.reduceat(self._wordings(prepared), self._starts)
        if self._documents:
            scores = (scores + self._documents(prepared)) / 2
        first, confidence = self._entries[scores.argmax()], float(scores.max())
        status = "answer" if confidence >= self.sure else "none"
        return {"status": status, "confidence": confidence, "candidates": [{"id": first.id, "answer": first.answer}]}


class Bm25(Peer):
    """bm25s over jieba's words. Its scores have no scale, so it is always sure."""

    sure = 0.0

    def prepare(self, question: str) -> list[str]:
        import jieba

        return [word for word in jieba.lcut(normalise(question)) if word.isalnum()]

    def index(self, texts: list[str]) -> Scorer:
        import bm25s

        model = bm25s.BM25()
        model.index(list(map(self.prepare, texts)), show_progress=False)
        return lambda words: model.get_scores(words) if words else np.zeros(len(texts))


class Hybrid(Peer):
    """The mean of a character TF-IDF cosine and a MiniLM cosine."""

    sure = 0.7

    def prepare(self, question: str) -> tuple[str, NDArray[np.float32]]:
        return question, _minilm().encode(normalise(question), normalize_embeddings=True)

    def index(self, texts: list[str]) -> Scorer:
        from sklearn.feature_extraction.text import TfidfVectorizer

        characters = TfidfVectorizer(analyzer="char", preprocessor=normalise, ngram_range=(1, 2), sublinear_tf=True)
        postings = characters.fit_transform(texts).T.tocsr()
        vectors = _minilm().encode(list(map(normalise, texts)), normalize_embeddings=True)
        return lambda it: ((characters.transform(it[:1]) @ postings).toarray()[0] + vectors @ it[1]) / 2


@cache
def _minilm() -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(MINILM, device="cpu")


PEERS: dict[str, Callable[[Sequence[Entry]], Peer]] = {
    "bm25s": Bm25,
    "bm25s + answers": partial(Bm25, answers=True),
    "hybrid": Hybrid,
    "hybrid + answers": partial(Hybrid, answers=True),
}

if __name__ == "__main__":
    peer = PEERS[sys.argv[1]](read_faq(Path(sys.argv[2])).entries)
    for line in sys.stdin:
        print(json.dumps(peer.ask(line.strip())), flush=True)
