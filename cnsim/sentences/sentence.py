"""A sentence, ready to be compared."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from cnsim.lexicon import Lexicon
from cnsim.sentences.conflicts import Claims, read_claims
from cnsim.sentences.paper import Outline
from cnsim.sentences.trees import Parser, Tree
from cnsim.text import Token
from cnsim.words.senses import choose_senses


class Typed(NamedTuple):
    """What was typed where another word is read, and why: `synonym` or `sound`."""

    text: str
    reason: str


class Sentence:
    """Tagged words with a weight each. `typed` tells, by the word that is read, where the text had another."""

    tree: Tree  # set by `parse`

    def __init__(self, tokens: Sequence[Token], weights: Sequence[float], typed: Mapping[str, Typed] = {}) -> None:
        self.tokens, self.weights, self.typed = tokens, weights, typed
        self.words = words_of(tokens)
        self.weight = sum(weights) or 1.0
        self._senses: list[str | None] = []

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.tokens, self.tree)

    @cached_property
    def claims(self) -> Claims:
        return read_claims(self.tokens)

    @cached_property
    def text(self) -> str:
        """The sentence as it is read."""
        return "".join([f" {word} " if tag == "eng" else word for word, tag in self.tokens])

    def senses(self, lexicon: Lexicon) -> list[str | None]:
        """Return HowNet's definition of each word, as the other words suggest it."""
        self._senses = self._senses or choose_senses(lexicon, self.words)
        return self._senses

    @cached_property
    def shown(self) -> list[dict[str, Any]]:
        """The words as they were typed, with their tags and weights, as JSON data."""
        tagged = [token for token in self.tokens if token.tag != "w"]
        return [
            {"word": self.typed[word].text if word in self.typed else word, "tag": tag, "weight": weight}
            for (word, tag), weight in zip(tagged, self.weights, strict=True)
        ]

    @cached_property
    def brackets(self) -> list[Any]:
        """The tree as JSON data."""
        return self.tree.as_list()


def words_of(tokens: Iterable[Token]) -> list[str]:
    """Return the words without the punctuation."""
    return [word for word, tag in tokens if tag != "w"]


def parse(parser: Parser, sentences: Iterable[Sentence]) -> None:
    """Give a tree to each sentence that has none, in one batch."""
    if new := [sentence for sentence in sentences if not hasattr(sentence, "tree")]:
        for sentence, tree in zip(new, parser.parse([sentence.tokens for sentence in new]), strict=True):
            sentence.tree = tree
