"""Chinese word and sentence similarity."""
