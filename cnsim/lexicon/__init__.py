"""The language data: fetched and compiled once, then looked up one record per word."""

from cnsim.lexicon.lexicon import Lexicon
from cnsim.lexicon.records import Words

__all__ = ["Lexicon", "Words"]
