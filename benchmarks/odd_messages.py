"""What the costliest messages cost beside a usual one: `python -m benchmarks.odd_messages`.

CPU time through the whole application, with breakdowns. Each odd message is as long as the limit allows. Random ones
are drawn anew each time, so that no cache helps them.
"""

import random
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.markdown import print_table
from benchmarks.tasks import suite, suite_faq
from benchmarks.traffic import ROUTE
from qa_bot.ranking.question import MAX_QUESTION_LENGTH
from qa_bot.service import Service
from qa_bot.settings import Settings
from qa_bot.web.app import create_app

TASK = "railway"


def main() -> None:
    task, chance = suite(TASK), random.Random(0)

    def drawn(pieces: list[str]) -> Callable[[], str]:
        return lambda: "".join(chance.choices(pieces, k=MAX_QUESTION_LENGTH))[:MAX_QUESTION_LENGTH]

    kinds = {
        "one rare character": drawn(["龘"]),
        "one negator": drawn(["不"]),
        "emoji": drawn(["😀"]),
        "a ligature that unfolds to 18 letters": drawn(["\ufdfa"]),
        "numerals": drawn(list("一二三十百万点0123456789.年 ")),
        "Latin letters": drawn(list("abcdefghijklmnopqrstuvwxyz ")),
        "random Chinese characters": drawn([chr(code) for code in range(0x4E00, 0x9FA6)]),
        "short clauses": drawn(["不退，", "改签？", "学生票。", "3号！"]),
        "stored questions, joined": drawn([entry.question for entry in task.entries]),
    }
    with TemporaryDirectory() as folder:
        service = Service(Settings(data_dir=Path(folder)))
        service.imports.apply("default", suite_faq(TASK), TASK)
        service.warm_up()
        client = create_app(service).test_client()

        def cost(message: str) -> float:
            start = time.thread_time()
            client.post(ROUTE, json={"question": message})
            return 1000 * (time.thread_time() - start)

        usual = median(cost(case.query) for case in task.cases)
        costs = {"a usual message": usual} | {
            kind: median(cost(make()) for _ in range(9)) for kind, make in kinds.items()
        }
        service.close()
    print_table(["message", "ms", "times the usual"], ([kind, ms, ms / usual] for kind, ms in costs.items()), digits=1)


if __name__ == "__main__":
    main()
