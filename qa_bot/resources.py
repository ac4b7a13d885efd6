"""Folders that stand at the top of a checkout, and inside the package in a wheel."""

from pathlib import Path
from typing import Literal


def resource(name: Literal["templates", "faq_data"]) -> Path:
    """Return the folder, wherever this install keeps it."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
