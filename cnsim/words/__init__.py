"""Word similarity: a module per measure, and `scores` for all of them together."""
