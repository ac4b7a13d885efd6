"""Moving word vectors so that their sums behave like sentence vectors."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional
from tqdm import trange

Floats = NDArray[np.float32]
Rows = Sequence[int]  # a text, as its words' rows in the table
Field = Sequence[Sequence[Rows]]  # groups of texts: alike within a group, different between groups

# (steps, the share of a likeness that comes from matching words and not from sums; None only imitates the teacher)
RUNS = ((1500, None), (2000, 0.0), (2000, 0.3), (2000, 0.6))
IMITATED = 384  # texts per step
GROUPS = 128  # per field and step
FIELDS = 2  # per step
TEMPERATURE = 0.08
CONTRAST = 0.1  # the weight of telling groups apart, beside imitating the teacher
RATE = 0.003
LONGEST = 4  # characters of a word that take part


class Table:
    """A word's vector is its start, plus a correction of its own, plus one for each of its Chinese characters.

    Through the characters, what is learnt about 退款 reaches 退费, which the training text may never show.
    """

    def __init__(self, words: Sequence[str], start: Floats) -> None:
        characters: dict[str, int] = {}
        parts = np.zeros((len(words), 1 + LONGEST), np.int64)
        shares = np.zeros(parts.shape, np.float32)
        for row, word in enumerate(words):
            own = (
                []
                if word.isascii()
                else [characters.setdefault(c, len(words) + len(characters)) for c in word[:LONGEST]]
            )
            parts[row, : 1 + len(own)] = [row, *own]
            shares[row, : 1 + len(own)] = [1, *[len(own) ** -0.5 for _ in own]]
        self.start, self.parts, self.shares = map(torch.from_numpy, (start, parts, shares))
        # The last column is the logarithm of a factor on the vector's length.
        self.corrections = torch.zeros(len(words) + len(characters), start.shape[1] + 1, requires_grad=True)

    def words(self, rows: Any) -> Any:
        used, places = self.parts[rows].unique(return_inverse=True)
        corrections = functional.embedding(used, self.corrections, sparse=True)
        change = functional.embedding_bag(places, corrections, per_sample_weights=self.shares[rows], mode="sum")
        start = self.start[rows]
        return (start + change[:, :-1] * start.norm(dim=1, keepdim=True)) * (change[:, -1:] * 5).exp()

    def texts(self, texts: Sequence[Rows]) -> Any:
        used, places = torch.tensor([row for text in texts for row in text]).unique(return_inverse=True)
        offsets = torch.tensor([0, *map(len, texts[:-1])]).cumsum(0)
        return functional.normalize(functional.embedding_bag(places, self.words(used), offsets, mode="sum"))

    def matches(self, left: Sequence[Rows], right: Sequence[Rows]) -> Any:
        """Return for each two texts how well the words of either find a near word in the other."""
        vectors = [self.words(torch.tensor([row for text in side for row in text])) for side in (left, right)]
        owners = [
            torch.arange(len(side)).repeat_interleave(torch.tensor(list(map(len, side)))) for side in (left, right)
        ]
        cosines = functional.normalize(vectors[0]) @ functional.normalize(vectors[1]).T

        def covered(cosines: Any, own: int) -> Any:
            best = torch.zeros(len(cosines), len(left)).scatter_reduce(
                1, owners[1 - own].expand_as(cosines), cosines, "amax"
            )
            weights = functional.one_hot(owners[own]).T * vectors[own].norm(dim=1)
            return functional.normalize(weights, p=1) @ best

        return (covered(cosines, 0) + covered(cosines.T, 1).T) / 2


def fit(words: Sequence[str], start: Floats, texts: Sequence[Rows], targets: Floats, fields: Sequence[Field]) -> Floats:
    """Return vectors whose sums come near each text's target, and tell each field's groups apart.

    Each run learns some of the groups by heart. Their mean keeps what they agree on, and measures better than any.
    """
    runs = [_run(Table(words, start), texts, targets, fields, *settings) for settings in RUNS]
    mean: Floats = np.mean([run / np.linalg.norm(run, axis=1).mean() for run in runs], axis=0)
    return mean


def _run(
    table: Table, texts: Sequence[Rows], targets: Floats, fields: Sequence[Field], steps: int, by_words: float | None
) -> Floats:
    chance = random.Random(str(by_words))
    optimiser = torch.optim.SparseAdam([table.corrections], RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, steps)
    for _ in trange(steps, desc="Fitting vectors", disable=None):
        imitated = chance.sample(range(len(texts)), IMITATED)
        cosines = (table.texts([texts[at] for at in imitated]) * torch.from_numpy(targets[imitated])).sum(1)
        loss = 1 - cosines.mean()
        if by_words is not None:
            for field in chance.choices(fields, list(map(len, fields)), k=FIELDS):
                pairs = [chance.sample(group, 2) for group in chance.sample(field, min(GROUPS, len(field)))]
                loss += CONTRAST / FIELDS * _confusion(table, pairs, by_words)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return np.asarray(table.words(torch.arange(len(table.start))).detach(), np.float32)


def _confusion(table: Table, pairs: Sequence[Sequence[Rows]], by_words: float) -> Any:
    """Return how badly each pair's first text picks out the second from those of all the pairs."""
    left, right = zip(*pairs, strict=True)
    firsts, seconds = table.texts([*left, *right]).split(len(pairs))
    likeness = firsts @ seconds.T
    if by_words:
        likeness = (1 - by_words) * likeness + by_words * table.matches(left, right)
    return functional.cross_entropy(likeness / TEMPERATURE, torch.arange(len(likeness)))
