"""Phrase-structure trees, and what a parser must offer."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from cnsim.text import Token


class Tree(NamedTuple):
    """A phrase over its parts, or a tag over one word. The leaves are a sentence's words, without punctuation."""

    label: str
    children: tuple["Tree", ...] | tuple[str]

    def as_list(self) -> list[Any]:
        """Return the tree as JSON has it: `["NP", ["r", "我"]]`."""
        return [self.label, *[child if isinstance(child, str) else child.as_list() for child in self.children]]


class Parser(Protocol):
    def parse(self, batch: Sequence[Sequence[Token]]) -> list[Tree]:
        """Return one tree for each sentence. A sentence of no words gives a tree with no children."""
