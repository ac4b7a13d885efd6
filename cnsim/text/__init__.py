"""From raw text to tagged words."""

from cnsim.text.normalising import fingerprint, normalise
from cnsim.text.segmenting import Segmenter, Token

__all__ = ["Segmenter", "Token", "fingerprint", "normalise"]
