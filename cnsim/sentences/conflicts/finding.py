"""All kinds of conflict together."""

from collections.abc import Sequence
from typing import NamedTuple

from cnsim.sentences.conflicts.alignment import Antonyms, Conflict, align
from cnsim.sentences.conflicts.denials import Denial, is_denied, read_denials
from cnsim.sentences.conflicts.names import Members, find_names, read_members
from cnsim.sentences.conflicts.negation import find_negation
from cnsim.sentences.conflicts.opposites import find_opposed, judge_opposed
from cnsim.sentences.conflicts.quantities import Quantity, find_numbers, read_quantities
from cnsim.sentences.conflicts.roles import Role, read_roles
from cnsim.sentences.conflicts.swaps import find_swaps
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
    Words that score 0.92 or more, as synonyms do, are taken to name the same thing.
    """
    left, right = align(a.wording, b.wording, pairs)
    swap = next(find_swaps(left, right, a.roles, b.roles), None)
    if swap and any(antonyms.converse(x, y) for x in left.unmatched().values() for y in right.unmatched().values()):
        return []  # 张三是我的老师, 我是张三的学生

    opposed = list(find_opposed(left, right, antonyms))
    # A word that is denied agrees with its opposite, as in Wang & He's double negation: 不想开通, 关闭.
    plain = [(i, j) for i, j in opposed if is_denied(i, a.denials) == is_denied(j, b.denials)]
    cancelled = plain != opposed
    firsts = (
        next(judge_opposed(left, right, plain), None),
        None if cancelled else next(find_negation(left, right, a.denials, b.denials), None),
        next(find_numbers(left, right, a.quantities, b.quantities), None),
        swap,
        None if cancelled else next(find_names(left, right, a.members, b.members), None),
    )
    found: list[Conflict] = []
    for conflict in filter(None, firsts):
        # 一等座 and 二等座 are two numbers and two names, but one difference.
        if all(conflict.kind != other.kind and conflict.a != other.a for other in found):
            found.append(conflict)
    return found
