"""Each command's time as a FAQ grows, and how long it leaves a terminal still: `python -m benchmarks.commands`."""

import os
import pty
import subprocess
import sys
import termios
from collections import defaultdict
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.large_faqs import SIZES, faq_file
from benchmarks.markdown import print_table

COMMANDS = [
    "qa-bot --help",
    "qa-bot ask 酒店的电话是多少 --faq faq.jsonl",
    "qa-bot check faq.jsonl",
    "qa-bot import faq.jsonl",
    "qa-bot ask 酒店的电话是多少",
    "qa-bot serve --port 0",
    "qa-bot export out.xlsx",
    "qa-bot backup out.sqlite3",
    "qa-bot doctor",
    "cnsim word 退款 退钱",
    "cnsim sentence 怎么退款 如何退钱",
]
SERVING = b"Chat: "


def moments(command: str, folder: Path) -> list[float]:
    """Run a command on a terminal. Return when it began, wrote anything, and ended or began to serve."""
    program, *words = command.split()
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    env, times = os.environ | {"QA_BOT_DATA_DIR": str(folder)}, [perf_counter()]
    arguments = [Path(sys.executable).with_name(program), *words]
    with subprocess.Popen(arguments, cwd=folder, env=env, stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        with os.fdopen(screen, "rb", buffering=0) as output, suppress(OSError):  # Linux reports the end as an error
            while written := output.read(1 << 16):
                times.append(perf_counter())
                if SERVING in written:
                    process.terminate()
                    return times
    assert process.returncode == 0, command
    return [*times, perf_counter()]


def main() -> None:
    runs = defaultdict(list)
    for size in SIZES:
        with TemporaryDirectory() as folder:
            Path(folder, "faq.jsonl").write_bytes(faq_file(size))
            for command in COMMANDS:
                runs[command].append(moments(command, Path(folder)))
    rows = (
        [f"`{command}`", *(run[-1] - run[0] for run in some), max(b - a for run in some for a, b in pairwise(run))]
        for command, some in runs.items()
    )
    print_table(["seconds, by entries", *(f"{size:,}" for size in SIZES), "longest still"], rows, digits=1)


if __name__ == "__main__":
    main()
