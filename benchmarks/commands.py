"""How long each command takes from start to end, on a small FAQ and a large one: `python -m benchmarks.commands`."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.markdown import print_table
from benchmarks.tasks import DATA, ROOT

FAQS = {"78 entries": ROOT / "faq_data/sample.csv", "878 entries": DATA / "owner-files/railway-12306.xlsx"}
COMMANDS = [
    "qa-bot --help",
    "qa-bot ask 怎么退票 --faq FILE",
    "qa-bot import FILE",
    "qa-bot ask 怎么退票",
    "qa-bot export out.xlsx",
    "qa-bot check FILE",
    "cnsim word 退款 退钱",
    "cnsim sentence 怎么退款 如何退钱",
]


def seconds(command: str, faq: Path, folder: Path) -> float:
    program, *words = (str(faq) if word == "FILE" else word for word in command.split())
    env, began = os.environ | {"QA_BOT_DATA_DIR": str(folder)}, perf_counter()
    subprocess.run(
        [Path(sys.executable).with_name(program), *words], cwd=folder, env=env, capture_output=True, check=True
    )
    return perf_counter() - began


if __name__ == "__main__":
    with TemporaryDirectory() as small, TemporaryDirectory() as large:
        places = list(zip(FAQS.values(), map(Path, (small, large)), strict=True))
        rows = ([f"`{command}`", *(seconds(command, *place) for place in places)] for command in COMMANDS)
        print_table(["seconds", *FAQS], rows, digits=2)
