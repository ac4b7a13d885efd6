"""The names of the word measures. They stand apart so that `cnsim --help` need not import NumPy."""

METHODS = ("default", "hownet", "cilin", "topic", "vector", "two-layer", "wang-he", "paper", "hownet-pan")
