"""Chinese word and sentence similarity.

>>> from cnsim import Similarity
>>> Similarity().sentence("怎么退款", "如何退钱") > 0.8
True
"""

from typing import TYPE_CHECKING, Any

from cnsim.errors import CnsimError

if TYPE_CHECKING:
    from cnsim.similarity import Similarity

__all__ = ["CnsimError", "Similarity"]


def __getattr__(name: str) -> Any:
    """Import NumPy and SciPy only when a measure is wanted."""
    if name == "Similarity":
        from cnsim.similarity import Similarity

        return Similarity
    raise AttributeError(f"module 'cnsim' has no attribute {name!r}")
