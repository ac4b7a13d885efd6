"""Remembering what was worked out about a word."""

from functools import lru_cache

# Visitors never run out of new words, so each cache fills: at this size, with about 2 MB.
by_word = lru_cache(maxsize=1 << 13)
