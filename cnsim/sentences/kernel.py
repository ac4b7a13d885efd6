"""The tree kernel of Collins & Duffy (2001), "Convolution Kernels for Natural Language".

It counts the fragments that two trees share. The count is exponential in the size of a tree, so it is kept
as a logarithm.
"""

from collections import defaultdict
from math import exp, log, log1p

from cnsim.errors import CnsimError
from cnsim.sentences.trees import Tree

DECAY = 0.5


class Productions:
    """A tree, prepared for comparison. A fragment of n productions weighs `decay ** n`; Wang & He use 1."""

    __slots__ = ("by_rule", "counts", "log_decay", "log_norm", "nodes")

    def __init__(self, tree: Tree, decay: float = DECAY) -> None:
        if not 0 < decay <= 1:
            raise CnsimError(f"The kernel's decay is {decay}. It must be above 0 and at most 1.")
        self.log_decay = log(decay)
        # Equal subtrees are numbered once and counted, so that a repetitive text costs no more than a short one.
        self.nodes: dict[tuple[str, tuple[int, ...]], int] = {}
        self.counts: list[int] = []
        self.by_rule: dict[str, list[tuple[int, tuple[int, ...]]]] = defaultdict(list)
        self._add(tree)
        self.log_norm = _log_kernel(self, self) / 2

    def _add(self, tree: Tree) -> int:
        """Number a subtree, after its children."""
        rule, children = tree.label, []
        for child in tree.children:
            if isinstance(child, str):
                rule += "\t" + child
            else:
                rule += " " + child.label
                children.append(self._add(child))
        key = (rule, tuple(children))
        number = self.nodes.setdefault(key, len(self.counts))
        if number == len(self.counts):
            self.counts.append(1)
            self.by_rule[rule].append((number, key[1]))
        else:
            self.counts[number] += 1
        return number


def tree_similarity(a: Productions, b: Productions) -> float:
    """Return K' = K(a, b) / √(K(a, a) K(b, b)): 1 for equal trees, 0 for those that share no production."""
    return min(1.0, exp(_log_kernel(a, b) - a.log_norm - b.log_norm))


def tree_kernel(a: Productions, b: Productions) -> float:
    """Return K, the weighted count of shared fragments. Raises OverflowError past 1e308, unlike `tree_similarity`."""
    return exp(_log_kernel(a, b))


def _log_kernel(a: Productions, b: Productions) -> float:
    grown: dict[tuple[int, int], float] = {}  # log(1 + C) for each pair of nodes that have the same production
    top, total = 0.0, 0.0  # the sum of C so far is total × e^top
    for (rule, children), i in a.nodes.items():
        for j, others in b.by_rule.get(rule, ()):
            log_c = a.log_decay
            for pair in zip(children, others):  # noqa: B905 (one rule, so one length)
                log_c += grown.get(pair, 0.0)
            grown[i, j] = log_c + log1p(exp(-log_c))
            if log_c > top:
                top, total = log_c, total * exp(top - log_c)
            total += a.counts[i] * b.counts[j] * exp(log_c - top)
    return top + log(total) if total else float("-inf")
