"""Sentences that are worded alike and mean something else: a module for each way in which that happens."""

from cnsim.sentences.conflicts.alignment import Conflict
from cnsim.sentences.conflicts.finding import Claims, find_conflicts, read_claims

__all__ = ["Claims", "Conflict", "find_conflicts", "read_claims"]
