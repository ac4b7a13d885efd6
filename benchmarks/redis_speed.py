"""Time per question with and without Redis, on a redis-server that this starts on loopback.

OPENBLAS_NUM_THREADS=1 python -m benchmarks.redis_speed
"""

import tempfile
import time
from statistics import median

from benchmarks.markdown import print_table
from benchmarks.tasks import Task, suite
from cnsim import Similarity
from qa_bot.ranking.ranker import Ranker
from tests.fixtures.redis_server import RedisServer


def row(name: str, task: Task, redis_url: str | None) -> list[object]:
    """Ask every question twice. By the second time, the process's own cache has its words."""
    ranker, medians = Ranker(task.entries, Similarity(redis_url=redis_url)), []
    for _ in range(2):
        times = []
        for case in task.cases:
            start = time.perf_counter()
            ranker.ask(case.query)
            times.append(time.perf_counter() - start)
        medians.append(1000 * median(times))
    return [name, *medians]


def main() -> None:
    task = suite("general")
    with tempfile.TemporaryDirectory() as folder:
        server = RedisServer(folder)
        server.start()
        try:
            rows = [row("no Redis", task, None), row("Redis, empty", task, server.url)]
            Similarity(redis_url=server.url).lexicon.warm()
            rows.append(row("Redis, warmed", task, server.url))
            memory = server.client.info("memory")["used_memory"]
        finally:
            server.stop()
    rows.append(row("Redis, stopped", task, server.url))
    print_table(["median ms per question", "first time", "asked again"], rows, digits=2)
    print(f"Warmed, Redis uses {memory / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
