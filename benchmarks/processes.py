"""Asking a ranker through its command line, one question at a time on one thread, and timing it from outside."""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

from benchmarks.tasks import Task
from qa_bot.ranking.evaluation import Figures, Outcome, figures
from qa_bot.ranking.reply import Candidate, Reply

ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"], "1")


class Run(NamedTuple):
    figures: Figures
    milliseconds: float  # the median for a question, there and back
    start: float  # seconds from starting the process to its first reply
    megabytes: int  # peak resident memory


def qa_bot(faq: Path, *options: str) -> list[str]:
    """Return the command for replies with three candidates and their breakdowns."""
    return [str(Path(sys.executable).with_name("qa-bot")), "ask", "--json", "--faq", str(faq), *options]


def measure(command: list[str], task: Task, **environment: str) -> Run:
    entries, outcomes, seconds = {entry.id: entry for entry in task.entries}, [], []
    began = perf_counter()
    pipe, env = subprocess.PIPE, os.environ | ONE_THREAD | environment
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=env) as process:
        for case in task.cases:
            process.stdin.write(" ".join(case.query.split()).encode() + b"\n")
            process.stdin.flush()
            line = process.stdout.readline()
            seconds.append(perf_counter() - began)
            if not line:
                raise SystemExit(f"This stopped without a reply; run it to see why: {' '.join(command)}")
            reply = json.loads(line)
            first = tuple(Candidate(entries[it["id"]], "", reply["confidence"]) for it in reply["candidates"][:1])
            outcomes.append(Outcome(case, Reply(reply["status"], first)))
            began = perf_counter()
        status = Path(f"/proc/{process.pid}/status").read_text()
    kilobytes = int(status.partition("VmHWM:")[2].split()[0])
    return Run(figures(outcomes), 1000 * median(seconds[1:]), seconds[0], kilobytes // 1024)
