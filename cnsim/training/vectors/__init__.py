"""Making the static word vectors and the table of readings. Needs the `vectors` extra."""

from cnsim.training.vectors.table import train_vectors

__all__ = ["train_vectors"]
