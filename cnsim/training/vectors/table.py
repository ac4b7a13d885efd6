"""From a sentence encoder and some text to the files that `cnsim.words.vectors` and `cnsim.text.pinyin` read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cnsim.encoder import Encoder
from cnsim.errors import CnsimError
from cnsim.lexicon.sources import cache_folder
from cnsim.sentences.sentence import words_of
from cnsim.text import Segmenter
from cnsim.training.vectors import material
from cnsim.training.vectors.fitting import fit
from cnsim.words.vectors import RAREST, pieces, unit

Floats = NDArray[np.float32]

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DIMENSIONS = 192
WHITENING = 0.35  # 0 keeps the teacher's few strong directions as they are, and 0.5 makes all directions equal


def train_vectors(corpus: Path, paraphrases: Path, out: Path) -> None:
    """Write words.txt, vectors.npy, scales.npy and pinyin.txt into `out`."""
    if lacking := [name for name in material.TALK | material.PROSE if not (corpus / name).is_file()]:
        raise CnsimError(f"{corpus} lacks {', '.join(lacking)}. docs/data.md describes the corpus.")
    fields = material.paraphrases(paraphrases)
    written = [text for field in fields for group in field for text in group]
    talk = material.sentences(corpus, material.TALK) + written
    sentences = talk + material.sentences(corpus, material.PROSE)
    frequencies, english = material.chinese_frequencies(), material.english_words()
    words = _vocabulary(frequencies, english, written, sentences)
    row_of = {word: row for row, word in enumerate(words)}

    def rows(text: str) -> list[int]:
        return [row_of[piece] for word in _cut(text) for piece in pieces(word, row_of)]

    # The intents are few but large, so they are drawn as often as four files of paraphrases.
    fields += [material.listed("synonyms"), material.labelled(corpus / "tatoeba.tsv.xz")[:400]]
    fields += [material.labelled(corpus / "massive.tsv.xz")] * 4
    groups = [[[some for some in map(rows, group) if some] for group in field] for field in fields]
    sentences = [sentence for sentence in sentences if rows(sentence)]
    word_targets, sentence_targets = _targets(words, sentences)
    surprises = _surprises(words, frequencies, english)
    vectors = fit(
        words,
        start=word_targets * (surprises / RAREST)[:, None],
        texts=[*map(rows, sentences), *([row] for row in range(len(words)))],
        targets=np.concatenate([sentence_targets, word_targets]),
        fields=[[group for group in field if len(group) > 1] for field in groups],
    )

    scales = np.maximum(np.abs(vectors).max(axis=1), 1e-6) / 127
    weights = surprises / RAREST * _rarity_in_talk(words, talk)
    out.mkdir(parents=True, exist_ok=True)
    (out / "words.txt").write_text("\n".join(words), "utf-8", newline="\n")
    np.save(out / "vectors.npy", np.round(vectors / scales[:, None]).astype(np.int8))
    np.save(out / "scales.npy", np.array([scales, weights, surprises], np.float16))
    (out / "pinyin.txt").write_text(_readings(frequencies), "utf-8", newline="\n")


def _cut(text: str) -> list[str]:
    return words_of(Segmenter().cut(text))


def _vocabulary(frequencies: Counter[str], english: list[str], written: list[str], sentences: list[str]) -> list[str]:
    """Return the common words, those of our own lists and paraphrases, and all their characters."""
    words = [word for word, _ in frequencies.most_common(material.CHINESE_WORDS)] + english
    words += [word for name in ("synonyms", "antonyms", "converses") for line in material.listed(name) for word in line]
    words += [word for word, _ in material.listed("words")] + [word for text in written for word in _cut(text)]
    words += [word for word, count in Counter(word for text in sentences for word in _cut(text)).items() if count >= 3]
    characters = sorted({character for word in words for character in word if not character.isascii()})
    return list(dict.fromkeys(words + characters))


def _targets(words: list[str], sentences: list[str]) -> tuple[Floats, Floats]:
    """Return the teacher's vectors, centred, partly whitened and cut down to DIMENSIONS."""
    teacher = Encoder(TEACHER, cache_folder() / "teacher")
    of_words, of_sentences = (
        vectors - vectors.mean(axis=0) for vectors in map(teacher.encode_once, (words, sentences))
    )
    spread = of_words.T @ of_words / len(words) + of_sentences.T @ of_sentences / len(sentences)
    variances, directions = np.linalg.eigh(spread)
    projection = directions[:, -DIMENSIONS:] / variances[-DIMENSIONS:] ** WHITENING
    return unit(of_words @ projection), unit(of_sentences @ projection)


def _surprises(words: Sequence[str], frequencies: Counter[str], english: list[str]) -> Floats:
    """Return the negative logarithm of each word's frequency: by jieba's counts, or in English by Zipf's law."""
    total, zipf = frequencies.total(), {word: 0.1 / (rank + 3) for rank, word in enumerate(english)}
    shares = [zipf.get(word) or (frequencies[word] + 1) / total for word in words]
    return np.minimum(-np.log(shares), RAREST).astype(np.float32)


def _rarity_in_talk(words: Sequence[str], talk: Sequence[str]) -> Floats:
    holders = Counter(word for text in talk for word in set(_cut(text)))
    rarity: Floats = np.log([len(talk) / (holders[word] + 1) for word in words]) / np.log(len(talk))
    return rarity


def _readings(words: Iterable[str]) -> str:
    """Return a line for each syllable, with the characters that it is the first reading of."""
    from pypinyin import lazy_pinyin

    by_syllable: dict[str, str] = defaultdict(str)
    for character in sorted({character for word in words for character in word}):
        for syllable in lazy_pinyin(character, errors="ignore"):
            by_syllable[syllable] += character
    return "".join(f"{syllable} {characters}\n" for syllable, characters in sorted(by_syllable.items()))
