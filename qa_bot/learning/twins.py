"""Telling twins, such as 如何开通花呗 and 如何关闭花呗, from two ways to ask the same thing."""

from collections.abc import Iterable, Iterator, Sequence

from cnsim import Similarity

TELLING_WEIGHT = 0.42  # a word that is rarer than this says what a question is about


def conflicts(similarity: Similarity, pairs: Iterable[tuple[str, str]]) -> Iterator[set[str]]:
    """Yield the kinds of conflict in each pair of questions: opposite, negation, number, role or name."""
    return ({conflict["kind"] for conflict in it["conflicts"]} for it in similarity.explanations(pairs))


def says_more(similarity: Similarity, words: Sequence[str], others: Sequence[str]) -> bool:
    """Whether a question has a telling word that another lacks, in any form. Each of two twins does."""
    lexicon, characters = similarity.lexicon, set("".join(others))
    own = [word for word in words if word not in others and lexicon.synonyms.of(word).isdisjoint(others)]
    own = [word for word in own if word.isascii() or not characters.issuperset(word)]  # else only cut differently
    return bool(own) and bool(lexicon.vectors.weights(own).max() > TELLING_WEIGHT)
