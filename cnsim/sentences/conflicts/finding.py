"""All kinds of conflict together."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from cnsim.sentences.conflicts.alignment import Antonyms, Conflict, align
from cnsim.sentences.conflicts.names import Members, find_names, read_members
from cnsim.sentences.conflicts.negation import Denial, find_negation, is_denied, read_denials
from cnsim.sentences.conflicts.opposites import find_opposites, judge_opposites
from cnsim.sentences.conflicts.quantities import Quantity, find_numbers, read_quantities
from cnsim.sentences.conflicts.roles import Role, find_swap, read_roles
from cnsim.sentences.conflicts.wording import Wording
from cnsim.text import Token


class Claims(NamedTuple):
    """What a sentence says that another could contradict."""

    wording: Wording
    denials: list[Denial]
    quantities: list[Quantity]
    roles: dict[int, Role]
    members: Members


def read_claims(tokens: Sequence[Token]) -> Claims:
    """Read a sentence once, for any number of comparisons."""
    wording = Wording(tokens)
    return Claims(wording, read_denials(wording), read_quantities(wording), read_roles(wording), read_members(wording))


def find_conflicts(a: Claims, b: Claims, pairs: Sequence[tuple[int, int, float]], antonyms: Antonyms) -> list[Conflict]:
    """Return the ways in which a question, `a`, means something else than a stored one, `b`: one of a kind at most.

    `pairs` are the matched words: a place in each sentence's words, not counting punctuation, and their score.
    Words that score 0.9 or more are taken to name the same thing.
    """
    left, right = align(a.wording, b.wording, pairs)
    x, y = a.wording.words, b.wording.words
    opposed = find_opposites(left, right, antonyms)
    swaps = list(find_swap(left, right, a.roles, b.roles))
    if swaps and any(antonyms.converse(x[i], y[j]) for i in left.unmatched(1) for j in right.unmatched(1)):
        return []  # 张三是我的老师, 我是张三的学生

    found = list(islice(judge_opposites(left, right, opposed, a.denials, b.denials), 1))
    if not any(is_denied(i, a.denials) != is_denied(j, b.denials) for i, j in opposed):
        found += islice(find_negation(left, right, a.denials, b.denials), 1)
    found += islice(find_numbers(left, right, a.quantities, b.quantities), 1)
    found += swaps
    names = (Conflict("name", x[i], y[j]) for i, j in find_names(left, right, a.members, b.members))
    found += islice(names, 1)
    # 周六 and 周一 are two numbers and two names, but one difference.
    return list({(conflict.a, conflict.b): conflict for conflict in reversed(found)}.values())[::-1]
