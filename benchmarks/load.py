"""Requests per second and latency beside the hybrid peer: `python -m benchmarks.load`.

Both run behind the same Flask and gunicorn, on loopback, and get a task's test questions. qa-bot is served as it is by
default, with its request log, question log, metrics and rate limiter. The peer has none of these. It needs wrk.
"""

import socket
import sys
import time
from functools import cache
from itertools import cycle
from random import Random
from statistics import median

import click
import numpy as np

from benchmarks.markdown import print_table
from benchmarks.tasks import suite, suite_faq
from benchmarks.traffic import ROUTE, Flood, Run, flood, qa_bot, send, serving

CONNECTIONS = 16
SECONDS = 2  # of each run
PEER = "hybrid peer"


@click.command()
@click.option("--task", default="medical", show_default=True)
@click.option("--rounds", default=10, show_default=True)
@click.option("--workers", default=2, show_default=True)
@click.option("--redis", default="", help="The URL of a Redis for qa-bot.")
@click.option("--database", default="", help="The URL of an empty PostgreSQL database for qa-bot.")
@click.option("--port", type=int, hidden=True, help="Be the peer's server.")
def main(task: str, rounds: int, workers: int, redis: str, database: str, port: int | None) -> None:
    if port:
        serve_peer(task, port, workers)
        return
    questions, shuffler = [case.query for case in suite(task).cases], Random(0)
    with (
        serving(qa_bot(suite_faq(task)), workers, QA_BOT_REDIS_URL=redis, QA_BOT_DATABASE_URL=database) as (ours, _),
        serving([sys.executable, "-m", "benchmarks.load", "--task", task], workers) as (theirs, _),
    ):
        loads = {
            "qa-bot, with three breakdowns": (ours, {}),
            'qa-bot, `"explain": false`': (ours, {"explain": False}),
            PEER: (theirs, {}),
        }
        for server, options in loads.values():
            send(server, cycle(questions), CONNECTIONS, SECONDS, **options)  # until every worker is warm
        runs = []
        for _ in range(rounds):  # they take turns, so that a slow minute of the machine slows all alike
            shuffler.shuffle(questions)
            runs.append({name: full_and_half(*load, questions) for name, load in loads.items()})
    headings = ["server", "requests/s", "times the peer's", "errors", "median at half load, ms", "99th percentile, ms"]
    print_table(headings, [row(name, runs) for name in loads], digits=1)


def full_and_half(port: int, options: dict[str, bool], questions: list[str]) -> tuple[Flood, Run]:
    full = flood(port, questions, CONNECTIONS, SECONDS, **options)
    time.sleep(2 * CONNECTIONS / full.rate)  # for the requests that wrk left in hand
    return full, send(port, cycle(questions[::-1]), CONNECTIONS, SECONDS, rate=full.rate / 2, **options)


def row(name: str, runs: list[dict[str, tuple[Flood, Run]]]) -> list[object]:
    full, half = zip(*(run[name] for run in runs), strict=True)
    times = sorted(run[name][0].rate / run[PEER][0].rate for run in runs)
    latencies = np.concatenate([run.latencies for run in half]) * 1000
    return [
        name,
        round(median(run.rate for run in full)),
        f"{median(times):.1f} ({times[0]:.1f} to {times[-1]:.1f})" if name != PEER else "",
        sum(run.errors for run in full + half),
        *np.percentile(latencies, [50, 99]).tolist(),
    ]


def serve_peer(task: str, port: int, workers: int) -> None:
    from threading import Lock

    from flask import Flask, request

    from benchmarks.peers import Hybrid
    from qa_bot.web.serving import run_gunicorn

    app, turn = Flask(__name__), Lock()
    hybrid = cache(lambda: Hybrid(suite(task).entries))

    @app.post(ROUTE)
    def ask() -> dict[str, object]:
        with turn:  # its tokenizer takes one thread at a time, and threads would only fight for the core
            return hybrid().ask(request.json["question"])

    run_gunicorn(app, socket.create_server(("127.0.0.1", port)), workers, post_fork=lambda arbiter, worker: hybrid())


if __name__ == "__main__":
    main()
