"""`cnsim sentence`."""

from collections.abc import Iterable
from typing import Any

import click

from cnsim.cli import options
from cnsim.cli.pairs import Pair, answer_lines, given_pair, json_line, scored_lines
from cnsim.cli.tables import Cell, table
from cnsim.waiting import waiting

SIDES = {"question": "A", "stored": "B"}
PART_COLUMNS = "name", "value", "weight", "points"
PAIR_COLUMNS = "score", "topic", "hownet", "cilin", "vector", "decided_by"


@click.command()
@click.argument("a", required=False)
@click.argument("b", required=False)
@click.option("--profile", type=click.Choice(["default", "paper"]), default="default", help="`paper` is Wang & He's.")
@click.option("--parser", type=click.Choice(["builtin", "stanza"]), default="builtin", help="What makes the trees.")
@options.as_json
@options.data_dir
@options.topics
@options.redis_url
def sentence(a: str | None, b: str | None, profile: str, parser: str, as_json: bool, **data: str | None) -> None:
    """Score how alike two sentences are, from 0 to 1.

    Without A and B, read one tab-separated pair per line from standard input.
    """
    pair = given_pair(a, b)
    with waiting("Loading the language data"):
        from cnsim.similarity import MAX_LENGTH, Similarity

        similarity = Similarity(**data, parser=parser)
        explained = similarity.explain(*pair, profile) if pair else None

    def answer(pairs: list[Pair]) -> Iterable[str]:
        if as_json:
            return map(json_line, similarity.explanations(pairs, profile))
        return scored_lines(pairs, similarity.sentences(pairs, profile).tolist())

    if explained:
        click.echo(json_line(explained) if as_json else _show(explained))
    else:
        answer_lines(answer, as_json, MAX_LENGTH)


def _show(explained: dict[str, Any]) -> str:
    headline = table([["score", explained["score"], f"({explained['profile']})"]])
    parts = [[part[column] for column in PART_COLUMNS] for part in explained["parts"]]
    pairs = [[*_words(explained, pair), *(pair[column] for column in PAIR_COLUMNS)] for pair in explained["pairs"]]
    tables = [["part", *PART_COLUMNS[1:]], *parts], [[*SIDES.values(), *PAIR_COLUMNS], *pairs], _notes(explained)
    return "\n\n".join([headline, *map(table, tables)])


def _words(explained: dict[str, Any], pair: dict[str, Any]) -> list[str]:
    return [explained["words"][side][pair[side]]["word"] for side in SIDES]


def _notes(explained: dict[str, Any]) -> list[list[Cell]]:
    notes: list[list[Cell]] = [
        ["conflict", f"{conflict['kind']}: {conflict['question']} / {conflict['stored']}"]
        for conflict in explained["conflicts"]
    ]
    notes += [[f"only in {SIDES[side]}", " ".join(words)] for side, words in explained["unmatched"].items() if words]
    notes += [[f"tree of {name}", _brackets(explained["trees"][side])] for side, name in SIDES.items()]
    senses = (zip(_words(explained, pair), pair.get("senses", ()), strict=False) for pair in explained["pairs"])
    chosen = dict.fromkeys((word, sense) for both in senses for word, sense in both if sense)
    return notes + [[f"sense of {word}", sense] for word, sense in chosen]


def _brackets(tree: str | list[Any]) -> str:
    return tree if isinstance(tree, str) else f"({' '.join(map(_brackets, tree))})"
