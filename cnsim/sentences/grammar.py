"""The built-in parser: a cascade of phrase-structure rules over word classes.

After Abney (1996), "Partial Parsing via Finite-State Cascades". Each rule makes one pass from left to right,
so time is linear in the sentence and no tree is deeper than the list of rules.
"""

import re
from collections.abc import Sequence

from cnsim.sentences.categories import categorise
from cnsim.sentences.trees import Tree
from cnsim.text import Token

# A label of the Penn Chinese Treebank, the letter that later rules know the phrase by, and its parts.
# Small letters are the classes of `categories`. Repeats that can fail are bounded, to keep each pass linear.
_MODIFIED = ("VP", "V", "[dPt]{1,4}V")
_EMBEDDED = ("VP", "V", "oV")
_RULES = [
    (label, letter, re.compile(parts))
    for label, letter, parts in (
        ("QP", "Q", "h?(?:m[qu]?)+|hq"),
        ("NP", "N", "[nq]+|r|t+"),
        ("NP", "N", "[Qhb]{1,3}N|aN"),
        ("LCP", "N", "[NQ]f"),
        ("NP", "N", "N(?:cN)+"),
        ("DNP", "D", "(?:d?a|[NQb])e"),
        ("NP", "N", "[Qh]?D{1,4}N"),
        ("PP", "P", "p[NQ]"),
        ("VP", "V", "vu?[Qb]?N?|au?"),
        ("CP", "C", "[dPo]{0,3}Ve"),
        ("NP", "N", "[Qh]?CN"),
        ("PP", "P", "pN"),
        ("VP", "V", "VN(?![dPoV])|VP(?![dPoV])"),
        ("VP", "V", "V(?:c?V)+"),
        _MODIFIED,
        _EMBEDDED,
        _MODIFIED,
        ("VP", "V", "V(?:c?V)+"),
        ("IP", "I", "[^w]+"),
    )
]


class GrammarParser:
    """Needs no model, and gives every sentence a tree."""

    def parse(self, batch: Sequence[Sequence[Token]]) -> list[Tree]:
        """Return one tree for each sentence."""
        return [_parse(tokens) for tokens in batch]


def _parse(tokens: Sequence[Token]) -> Tree:
    letters = categorise(tokens)
    nodes = [Tree(tag, (word,)) for word, tag in tokens]
    for label, letter, parts in _RULES:
        if parts.search(letters):
            before, nodes, done = nodes, [], 0
            for found in parts.finditer(letters):
                start, end = found.span()
                nodes += before[done:start]
                nodes.append(Tree(label, tuple(before[start:end])))
                done = end
            nodes += before[done:]
            letters = parts.sub(letter, letters)
    clauses = [node for node in nodes if node.label != "w"]
    return clauses[0] if len(clauses) == 1 else Tree("IP", tuple(clauses))
