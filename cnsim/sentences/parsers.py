"""Parsers by name."""

from cnsim.errors import CnsimError
from cnsim.sentences.grammar import GrammarParser
from cnsim.sentences.stanza_parser import StanzaParser
from cnsim.sentences.trees import Parser


def load_parser(name: str = "builtin") -> Parser:
    """Return the `builtin` or the `stanza` parser."""
    if name == "builtin":
        return GrammarParser()
    if name == "stanza":
        return StanzaParser()
    raise CnsimError(f"There is no parser called {name!r}. Choose builtin or stanza.")
