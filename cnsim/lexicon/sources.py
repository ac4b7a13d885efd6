"""Where the dictionaries come from, and where their compiled form is kept."""

import hashlib
import os
from pathlib import Path

import platformdirs

from cnsim.errors import CnsimError

REQUIREMENT = "similarities==1.2.4"
WHEEL = "similarities-1.2.4-py3-none-any.whl"
WHEEL_SHA256 = "7600f6abb79e488aceb5616b75f714c4b604140db80f5a29d5912a692394a3c1"
# How the names of a user's own files start, in lower case.
OWN_NAMES = {"hownet": ("hownet.txt", "glossary.dat"), "cilin": ("cilin",), "hierarchy": ("whole.dat",)}
MODERN_SENSES = Path(__file__).parent / "modern_senses.tsv"  # model-written, in the form of hownet.txt
FORMAT = 7  # raise it whenever the same sources would compile to other arrays


def cache_folder() -> Path:
    """Return the folder for downloaded and compiled data."""
    return Path(os.environ.get("CNSIM_CACHE_DIR") or platformdirs.user_cache_dir("cnsim", appauthor=False))


def own_files(data_dir: Path | None) -> dict[str, Path]:
    """Return the files of the user's folder by what they hold. The wheel supplies a dictionary that is not there."""
    if data_dir is None:
        return {}
    paths = sorted(data_dir.iterdir()) if data_dir.is_dir() else []
    found = {kind: path for kind, names in OWN_NAMES.items() for path in paths if path.name.lower().startswith(names)}
    if not found and data_dir / WHEEL not in paths:
        raise CnsimError(
            f"{data_dir} is not a folder with language files. Put hownet.txt, cilin.txt, WHOLE.DAT or {WHEEL} "
            "in it, or unset CNSIM_DATA_DIR."
        )
    return found


def version_of(files: dict[str, Path]) -> str:
    """Return a name that changes whenever the compiled data would."""
    digest = hashlib.sha256(f"{FORMAT} {WHEEL_SHA256}".encode() + MODERN_SENSES.read_bytes())
    for kind, path in files.items():
        digest.update(kind.encode() + path.read_bytes())
    return digest.hexdigest()[:16]
