"""The settings of topic training. They stand apart so that `--help` need not import gensim."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TopicSettings:
    """K, alpha and beta default to Pan, Zhang & Xiong's."""

    topics: tuple[int, ...] = (100,)  # K, or the values to choose it from
    alpha: float | None = None  # 50 / K if None
    beta: float = 0.1
    passes: int = 5
    min_count: int = 5  # documents that a word must be in
    vocabulary: int = 200_000
    max_words: int = 1000  # of one document
    seed: int = 0

    def alpha_for(self, topics: int) -> float:
        return 50 / topics if self.alpha is None else self.alpha
