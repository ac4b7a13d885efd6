"""Getting the wheel that holds HowNet's senses and CiLin. It is only read, never installed or imported."""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tqdm import tqdm

from cnsim.errors import CnsimError
from cnsim.lexicon.sources import REQUIREMENT, WHEEL, WHEEL_SHA256

PIP_DOWNLOAD = "download --no-deps --only-binary :all: --require-hashes --progress-bar raw --no-input --retries 2"


def find_wheel(data_dir: Path | None, cache: Path) -> Path:
    """Return the wheel from the user's folder, else from the cache, after downloading it if need be."""
    if data_dir and (own := data_dir / WHEEL).exists():
        if not _is_intact(own):
            raise CnsimError(f"{own} is damaged: its SHA-256 is not {WHEEL_SHA256}. Copy it again.")
        return own
    cached = cache / WHEEL
    if not (cached.exists() and _is_intact(cached)):
        with tempfile.TemporaryDirectory() as scratch:
            shutil.move(_download(Path(scratch)), cached)
    return cached


def _is_intact(wheel: Path) -> bool:
    return hashlib.sha256(wheel.read_bytes()).hexdigest() == WHEEL_SHA256


def _download(folder: Path) -> Path:
    """Let pip fetch and check the wheel, so that the user's own mirror and proxy apply."""
    requirements = folder / "requirements.txt"
    requirements.write_text(f"{REQUIREMENT} --hash=sha256:{WHEEL_SHA256}")
    command = [sys.executable, "-m", "pip", *PIP_DOWNLOAD.split(), "-r", str(requirements), "-d", str(folder)]
    cause = "pip failed"
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace") as pip,
        tqdm(desc="Downloading HowNet and CiLin", unit="B", unit_scale=True, leave=False) as bar,
    ):
        for line in pip.stdout or ():
            if progress := re.match(r"Progress (\d+) of (\d+)", line):
                bar.total = int(progress[2])
                bar.update(int(progress[1]) - bar.n)
            elif error := re.search(r"(?:ERROR: |(?=No module named))([^.]*(?:\.\S[^.]*)*)", line):
                cause = error[1].strip()
    if pip.returncode:
        raise CnsimError(
            f"Could not download the dictionaries ({cause}). Check the network and pip's mirror, or run "
            f"`pip download --no-deps {REQUIREMENT}` on another machine, put {WHEEL} in a folder here "
            "and set CNSIM_DATA_DIR to that folder."
        )
    return folder / WHEEL
