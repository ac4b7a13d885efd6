"""What 50 inbox groups teach a bot, beside 50 misses taken at random: python -m benchmarks.inbox

Each bot starts with one wording per entry. Visitors ask the task's `fit` questions and click on nothing. The bot is
scored on the `test` questions. With --development, a third of `fit` takes their place, for choosing between methods.
"""

import random
import sys
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.markdown import print_table
from benchmarks.tasks import suite
from qa_bot.faq import Entry, write_faq
from qa_bot.learning.teaching import with_similar
from qa_bot.ranking.evaluation import Case, figures, run
from qa_bot.ranking.tuning import Tuning
from qa_bot.service import Service, inbox
from qa_bot.settings import Settings
from qa_bot.store.masking import mask

TASKS = ("telecom", "assistant", "english")
FIGURES = ("top-1", "answered", "precision")
STEPS = 50
DRAWS = 3  # of random misses, whose figures are averaged

Labels = dict[str, str | None]  # a question's entry, if it has one


@dataclass
class Owner:
    """Opens the inbox, reads the questions shown for its first group, and knows the right entry of those alone."""

    service: Service
    bot: str
    labels: Labels
    read: int = 0
    added: int = 0
    offered: list[bool] = field(default_factory=list)  # whether the right entry was among the nearest
    purity: list[float] = field(default_factory=list)
    shown_purity: list[float] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)

    def handle_a_group(self) -> None:
        """Untick what differs from the commonest meaning, then add the rest to its entry or dismiss the group."""
        for group in inbox.open_inbox(self.service, self.bot, per_page=1).page.items:
            [(label, _)] = Counter(self.labels[miss.text] for miss in group.shown).most_common(1)
            ticked = [miss.key for miss in group.shown if self.labels[miss.text] == label]
            if label:
                self.added += inbox.add_similar(self.service, self.bot, ticked, label)
                self.offered.append(label in [near.entry.id for near in group.nearest])
            else:
                rest = [miss.key for miss in group.misses[len(group.shown) :]]
                self.service.store.dismissals.add(self.bot, "inbox", ticked + rest)
            self.read += len(group.shown)
            self.sizes.append(len(group.misses))
            self.shown_purity.append(len(ticked) / len(group.shown))
            self.purity.append(max(Counter(self.labels[miss.text] for miss in group.misses).values()) / self.sizes[-1])


def score(service: Service, entries: list[Entry], cases: list[Case]) -> list[float]:
    ranker = service.ranker_for(entries, Tuning())
    found = figures(run(cases, lambda query: ranker.ask(query, top=1, explain=False)))
    return [found[name] or 0.0 for name in FIGURES]


def one_by_one(entries: list[Entry], misses: list[str], labels: Labels, how_many: int, seed: int) -> list[Entry]:
    taken = random.Random(seed).sample(misses, min(how_many, len(misses)))
    return [with_similar(entry, [text for text in taken if labels[text] == entry.id]) for entry in entries]


def measure(service: Service, name: str, development: bool) -> tuple[list[list[object]], list[object]]:
    """Return a task's rows for the table of gains, and its row for the table of groups."""
    _, original, visits = suite(name, "fit")
    random.Random(0).shuffle(visits)
    tests = [visits.pop() for _ in range(len(visits) // 3)] if development else suite(name).cases
    bare = write_faq([replace(entry, similar=()) for entry in original], "jsonl", origin="benchmark")
    entries = service.imports.apply(name, bare, "faq.jsonl", create=True).entries
    ids = {old.id: new.id for old, new in zip(original, entries, strict=True)}
    tests = [replace(case, expected=frozenset(map(ids.__getitem__, case.expected))) for case in tests]
    labels = {mask(case.query).strip(): min(map(ids.__getitem__, case.expected), default=None) for case in visits}

    for case in visits:
        service.journal.asked(name, case.query, service.ask(name, case.query, explain=False))
    service.journal.flush()
    misses = sorted(miss.text for miss in service.store.misses.waiting(name, len(visits))[0])
    owner = Owner(service, name, labels)
    for _ in range(STEPS):
        owner.handle_a_group()

    def at_random(how_many: int) -> list[float]:
        draws = [score(service, one_by_one(entries, misses, labels, how_many, seed), tests) for seed in range(DRAWS)]
        return list(map(fmean, zip(*draws, strict=True)))

    before, single = score(service, entries, tests), at_random(STEPS)
    grouped = score(service, service.store.entries.all(name), tests)
    ratios = [f"{(grouped[at] - before[at]) / (single[at] - before[at]):.1f} times" for at in (0, 1)]
    gains: list[list[object]] = [
        [name, "before", *before],
        ["", f"{STEPS} random misses", *single],
        ["", f"**{STEPS} inbox groups**", *grouped],
        ["", "gain of groups over gain of random misses", *ratios, None],
        ["", f"{owner.read} random misses: as many questions read", *at_random(owner.read)],
    ]
    shares = (100 * fmean(values) for values in (owner.purity, owner.shown_purity, owner.offered))
    return gains, [name, len(misses), fmean(owner.sizes), owner.added, *shares]


def main() -> None:
    with TemporaryDirectory() as folder:
        service = Service(Settings(data_dir=Path(folder)))
        results = [measure(service, name, "--development" in sys.argv) for name in TASKS]
    print_table(["task", "after", *FIGURES], [row for gains, _ in results for row in gains], digits=1)
    header = [
        "task",
        "misses",
        "mean group",
        "wordings added",
        "purity",
        "purity of those shown",
        "right entry offered",
    ]
    print_table(header, [groups for _, groups in results], digits=1)


if __name__ == "__main__":
    main()
