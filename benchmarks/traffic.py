"""Servers on loopback, and clients that share their machine."""

import asyncio
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

ROUTE = "/api/v1/bots/default/ask"


@dataclass
class Run:
    """What a client saw."""

    latencies: list[float] = field(default_factory=list)
    errors: int = 0
    seconds: float = 0.0

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds


class Flood(NamedTuple):
    """What wrk saw."""

    rate: float
    errors: int


@contextmanager
def serving(command: list[str], workers: int, **variables: str) -> Iterator[tuple[int, int]]:
    """Run a server with an empty data folder and its log in a file. Yield its port and its process id."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        env = {name: value for name, value in os.environ.items() if not name.startswith("QA_BOT_")}
        # The rate limiter does its work, with a limit that one client cannot reach.
        env |= {"QA_BOT_DATA_DIR": folder, "QA_BOT_RATE_LIMIT": "10000000/minute", "OMP_NUM_THREADS": "1"}
        env |= variables
        arguments = [*command, "--port", str(port), "--workers", str(workers)]
        with subprocess.Popen(arguments, env=env, stdout=log, stderr=log) as process:
            try:
                while not _listens(port):
                    if process.poll() is not None:
                        sys.exit(Path(log.name).read_text())
                    time.sleep(0.1)
                yield port, process.pid
            finally:
                process.terminate()


def qa_bot(faq: Path) -> list[str]:
    """Return the command that serves a FAQ."""
    return [str(Path(sys.executable).with_name("qa-bot")), "serve", "--faq", str(faq)]


def flood(port: int, questions: Sequence[str], connections: int, seconds: int, **options: object) -> Flood:
    """Ask as fast as replies come. This takes wrk, which leaves more of the cores to the server than Python does."""
    if not shutil.which("wrk"):
        sys.exit("This needs wrk. On Debian: apt install wrk")
    with TemporaryDirectory() as folder:
        bodies = Path(folder, "bodies")
        bodies.write_bytes(b"\n".join(_body(question, options) for question in questions))
        command = f"wrk -t 1 -c {connections} -d {seconds} http://localhost:{port}{ROUTE} -s".split()
        printed = subprocess.check_output([*command, Path(__file__).with_name("flood.lua"), "--", bodies], text=True)
    return Flood(**json.loads(printed.splitlines()[-1]))


def send(
    port: int, questions: Iterator[str], connections: int, seconds: float, rate: float | None = None, **options: object
) -> Run:
    """Ask until the time or the questions run out: as fast as replies come, or at a fixed rate.

    At a fixed rate, latency counts from when a request was due, so a stall cannot hide the requests that it delays.
    """
    run, numbered = Run(), enumerate(questions)

    async def visit(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, start: float) -> None:
        for number, question in numbered:
            due = start + number / rate if rate else time.perf_counter()
            if due > start + seconds:
                break
            if (early := due - time.perf_counter()) > 0:
                await asyncio.sleep(early)
                due = time.perf_counter()  # the timer's own lateness is not the server's
            body = _body(question, options)
            head = f"POST {ROUTE} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
            writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
            reply = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(re.findall(rb"Content-Length: (\d+)", reply)[0]))
            run.latencies.append(time.perf_counter() - due)
            run.errors += not reply.startswith(b"HTTP/1.1 200")
        writer.close()

    async def visit_together() -> None:
        streams = [await asyncio.open_connection("127.0.0.1", port) for _ in range(connections)]
        await asyncio.sleep(0.05)  # until the server has accepted them
        start = time.perf_counter()
        await asyncio.gather(*(visit(*stream, start) for stream in streams))
        run.seconds = time.perf_counter() - start

    asyncio.run(visit_together())
    return run


def _body(question: str, options: dict[str, object]) -> bytes:
    return json.dumps({"question": question} | options).encode()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
