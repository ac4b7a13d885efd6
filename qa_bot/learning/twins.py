"""Telling twins, such as 如何开通花呗 and 如何关闭花呗, from two ways to ask the same thing."""

from collections.abc import Iterable, Sequence

from cnsim import Similarity

TELLING_WEIGHT = 0.66  # a word that is rarer than this says what a question is about


def conflicts(similarity: Similarity, pairs: Iterable[tuple[str, str]]) -> list[set[str]]:
    """Return the kinds of conflict in each pair of questions: opposite, negation, number, role or name."""
    return [{conflict["kind"] for conflict in it["conflicts"]} for it in similarity.explanations(pairs)]


def swap_a_word(similarity: Similarity, a: Sequence[str], b: Sequence[str]) -> bool:
    """Whether each question has a telling word that the other lacks, in any form."""
    return _has_own_word(similarity, a, b) and _has_own_word(similarity, b, a)


def _has_own_word(similarity: Similarity, words: Sequence[str], others: Sequence[str]) -> bool:
    lexicon, characters = similarity.lexicon, set("".join(others))
    own = [word for word in words if word not in others and lexicon.synonyms.of(word).isdisjoint(others)]
    own = [word for word in own if word.isascii() or not characters.issuperset(word)]  # else only cut differently
    return bool(own) and bool(lexicon.vectors.weights(own).max() > TELLING_WEIGHT)
