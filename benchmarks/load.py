"""Requests per second and latency beside the hybrid peer: `python -m benchmarks.load`.

Both run behind the same Flask and gunicorn, on loopback, and get a task's test questions in turn. qa-bot is served as
it is by default, with its request log, question log, metrics and rate limiter. The peer has none of these.
"""

import socket
import sys
from functools import cache
from itertools import cycle

import click
import numpy as np

from benchmarks.markdown import print_table
from benchmarks.tasks import suite, suite_faq
from benchmarks.traffic import ROUTE, qa_bot, send, serving

CONNECTIONS = 16


@click.command()
@click.option("--task", default="medical", show_default=True)
@click.option("--seconds", default=10.0, show_default=True, help="Of each run.")
@click.option("--workers", default=2, show_default=True)
@click.option("--peer/--no-peer", default=True)
@click.option("--port", type=int, hidden=True, help="Be the peer's server.")
def main(task: str, seconds: float, workers: int, peer: bool, port: int | None) -> None:
    if port:
        serve_peer(task, port, workers)
        return
    questions = [case.query for case in suite(task).cases]
    rows = []
    with serving(qa_bot(suite_faq(task)), workers) as (port, _):
        rows.append(["qa-bot", *measure(port, questions, seconds, explain=False)])
        rows.append(["qa-bot, with three breakdowns", *measure(port, questions, seconds, explain=True)])
    if peer:
        with serving([sys.executable, "-m", "benchmarks.load", "--task", task], workers) as (port, _):
            rows.append(["hybrid peer", *measure(port, questions, seconds)])
    print_table(["server", "requests/s", "errors", "median at half load, ms", "99th percentile, ms"], rows, digits=1)


def measure(port: int, questions: list[str], seconds: float, **options: object) -> list[object]:
    send(port, iter(questions[:200]), CONNECTIONS, seconds=600, **options)  # until every worker is warm
    full = send(port, cycle(questions), CONNECTIONS, seconds, **options)
    half = send(port, cycle(questions), CONNECTIONS, seconds, rate=full.rate / 2, **options)
    return [round(full.rate), full.errors + half.errors, *map(float, np.percentile(half.latencies, [50, 99]) * 1000)]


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
