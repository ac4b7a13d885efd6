"""Training an LDA topic model with gensim, from a corpus that stays on disk."""

import json
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Never, TextIO

import numpy as np
from gensim.corpora import Dictionary, MmCorpus
from gensim.models import LdaModel
from numpy.typing import NDArray
from tqdm import tqdm, trange

from cnsim.errors import CnsimError
from cnsim.lexicon.topic_model import save_topic_model
from cnsim.training.documents import read_documents
from cnsim.training.topic_settings import TopicSettings

Bag = list[tuple[int, float]]
MIN_DOCUMENTS = 10
BATCH = 2000  # documents per update
MOST_HELD_OUT = 1000
RECOUNTS = 4


class Bags:
    """Some documents of a corpus on disk, as bags of words in a given order."""

    def __init__(self, corpus: MmCorpus, order: NDArray[np.intp], progress: "tqdm[Never] | None" = None) -> None:
        self.corpus, self.order, self._progress = corpus, order, progress

    def __len__(self) -> int:
        return len(self.order)

    def __iter__(self) -> Iterator[Bag]:
        for at in self.order.tolist():
            if self._progress is not None:
                self._progress.update()
            yield self.corpus[at]


def train_topics(corpus: Sequence[Path], out: Path, settings: TopicSettings) -> dict[int, float]:
    """Write a model folder. Given several numbers of topics, take the best, and return each one's perplexity."""
    if out.exists() and not (out.is_dir() and ((out / "topics.npy").exists() or not any(out.glob("[!.]*")))):
        raise CnsimError(f"{out} exists and is not a topic model. Name a new or empty folder.")
    out.mkdir(parents=True, exist_ok=True)
    # Beside the result, not in /tmp, which is often kept in memory.
    with tempfile.TemporaryDirectory(dir=out, prefix=".") as name:
        scratch = Path(name)
        words, bags = _prepare(read_documents(corpus, settings.max_words), scratch, settings)
        curve = _perplexities(words, bags, settings) if len(settings.topics) > 1 else {}
        topics = min(curve, key=curve.__getitem__, default=settings.topics[0])
        phi = _recount(_fit(words, bags, topics, settings), bags, settings.beta, scratch)

        (draft := scratch / "model").mkdir()
        save_topic_model(draft, words, phi)
        facts = {"corpus": [path.name for path in corpus], "documents": len(bags), "words": len(words)}
        facts |= asdict(settings) | {"topics": topics, "alpha": settings.alpha_for(topics), "perplexity": curve}
        (draft / "model.json").write_text(json.dumps(facts, ensure_ascii=False, indent=2) + "\n", "utf-8")
        for file in draft.iterdir():
            file.replace(out / file.name)  # a server that has the old file mapped keeps it
    return curve


def _prepare(documents: Iterable[list[str]], scratch: Path, settings: TopicSettings) -> tuple[list[str], Bags]:
    """Segment the corpus once, choose the vocabulary and store the bags of words."""
    with (scratch / "words.txt").open("w+", encoding="utf-8") as segmented:
        vocabulary = Dictionary(_copied(tqdm(documents, "Reading", unit=" documents"), segmented))
        vocabulary.filter_extremes(no_below=settings.min_count, no_above=0.5, keep_n=settings.vocabulary)
        if vocabulary.num_docs < MIN_DOCUMENTS or not vocabulary:
            raise CnsimError(
                f"The corpus is too small: it has {vocabulary.num_docs} documents, and {len(vocabulary)} words that "
                f"are in {settings.min_count} or more but not in most. Give it more text, or lower --min-count."
            )
        segmented.seek(0)
        bags = (vocabulary.doc2bow(line.rstrip("\n").split("\t")) for line in segmented)
        counting = tqdm(bags, "Counting", vocabulary.num_docs, unit=" documents")
        MmCorpus.serialize(str(scratch / "bags.mm"), filter(None, counting), vocabulary)
    stored = MmCorpus(str(scratch / "bags.mm"))
    # Shuffled, because online training forgets the early part of a corpus that is sorted by subject.
    order = np.random.default_rng(settings.seed).permutation(len(stored))
    return [vocabulary[number] for number in range(len(vocabulary))], Bags(stored, order)


def _copied(documents: Iterable[list[str]], file: TextIO) -> Iterator[list[str]]:
    for document in documents:
        file.write("\t".join(document) + "\n")
        yield document


def _fit(words: list[str], bags: Bags, topics: int, settings: TopicSettings) -> LdaModel:
    with tqdm(desc=f"Training {topics} topics", total=settings.passes * len(bags), unit=" documents") as progress:
        return LdaModel(
            Bags(bags.corpus, bags.order, progress),
            topics,
            dict(enumerate(words)),
            chunksize=min(BATCH, 1 + len(bags) // 10),  # a small corpus needs updates enough too
            passes=settings.passes,
            alpha=settings.alpha_for(topics),
            eta=settings.beta,
            eval_every=None,
            random_state=settings.seed,
        )


def _recount(model: LdaModel, bags: Bags, beta: float, scratch: Path) -> NDArray[np.float64]:
    """Return phi, from counting each word's topics afresh with the documents' topics held fixed.

    gensim's own phi gives nearly all rare words the same column, so that any two of them have a cosine of 1. Adding
    beta to each count would do much the same, so it stays in the denominator alone.
    """
    thetas = np.memmap(scratch / "thetas", np.float32, "w+", shape=(len(bags), model.num_topics))
    for at, bag in enumerate(tqdm(bags, "Inferring", unit=" documents")):
        thetas[at] = model.inference([bag])[0][0]
    phi = np.ones((model.num_terms, model.num_topics))
    for _ in trange(RECOUNTS, desc="Recounting"):
        totals = np.zeros_like(phi)
        for bag, theta in zip(bags, np.asarray(thetas), strict=True):
            numbers, counts = np.array(bag, np.intp).T
            shares = phi[numbers] * theta
            totals[numbers] += shares * (counts / shares.sum(axis=1))[:, None]
        phi = totals / (totals.sum(axis=0) + len(totals) * beta)
    return phi.T


def _perplexities(words: list[str], bags: Bags, settings: TopicSettings) -> dict[int, float]:
    held = min(MOST_HELD_OUT, 1 + len(bags) // 10)
    training, held_out = Bags(bags.corpus, bags.order[held:]), list(Bags(bags.corpus, bags.order[:held]))
    return {k: _perplexity(_fit(words, training, k, settings), held_out, settings.seed) for k in settings.topics}


def _perplexity(model: LdaModel, documents: list[Bag], seed: int) -> float:
    """Infer topics from half of each document and score the other half. Scoring the same half favours a large K."""
    random, phi = np.random.default_rng(seed), model.get_topics()
    log_probability = scored = 0.0
    for bag in documents:
        numbers, counts = np.array(bag, np.intp).T
        seen = random.binomial(counts - (np.arange(len(counts)) == 0), 0.5)  # one word at least is left to score
        gamma = model.inference([list(zip(numbers.tolist(), seen.tolist(), strict=True))])[0][0]
        log_probability += (counts - seen) @ np.log(gamma / gamma.sum() @ phi[:, numbers])
        scored += (counts - seen).sum()
    return float(np.exp(-log_probability / scored))
