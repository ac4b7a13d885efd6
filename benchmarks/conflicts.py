"""How many conflicts are found, and how many rewordings raise a false alarm: `python -m benchmarks.conflicts`."""

from collections.abc import Sequence

from benchmarks.markdown import print_table
from benchmarks.tasks import FITTED, HELD_OUT, PUBLIC, Pair, Task, read_pairs, suite, written
from cnsim import Similarity
from cnsim.text import Segmenter, normalise

KINDS = ("opposite", "negation", "number", "role", "name", "same")


def count_alarms(similarity: Similarity, pairs: Sequence[Pair]) -> int:
    return sum(bool(explanation["conflicts"]) for explanation in similarity.explanations(pairs))


def true_pairs(task: Task) -> list[Pair]:
    """Pair each answerable question with the wording of a right entry that has the most words in common with it."""
    segmenter, wordings = Segmenter(), {entry.id: entry.wordings for entry in task.entries}

    def overlap(pair: Pair) -> float:
        a, b = (set(segmenter.cut(normalise(text))) for text in pair)
        return len(a & b) / len(a | b)

    return [
        max([(case.query, wording) for id in sorted(case.expected) for wording in wordings[id]], key=overlap)
        for case in task.cases
        if case.expected
    ]


def main() -> None:
    similarity = Similarity()
    files = {"development": ["conflict_pairs", "conflict_pairs_reworded"], "held out": ["conflict_pairs_held_out"]}
    rows = []
    for title, names in files.items():
        by_kind = [[pair for name in names for pair in read_pairs(name)[kind]] for kind in KINDS]
        rows.append([title, *(f"{count_alarms(similarity, pairs)} of {len(pairs)}" for pairs in by_kind)])
    print_table(["pairs", *KINDS[:-1], "same meaning (false alarms)"], rows)

    tasks = [suite(name, "fit") for name in PUBLIC] + [written(name) for name in (*FITTED, HELD_OUT)]
    pairs = {task.name: true_pairs(task) for task in tasks}
    shares = [[name, len(found), 100 * count_alarms(similarity, found) / len(found)] for name, found in pairs.items()]
    print_table(["FAQ", "questions", "alarms against a right entry, %"], shares, digits=1)


if __name__ == "__main__":
    main()
