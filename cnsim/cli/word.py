"""`cnsim word`."""

from collections.abc import Iterable
from math import isnan
from typing import TYPE_CHECKING, Any

import click

from cnsim.cli import options
from cnsim.cli.pairs import Pair, answer_lines, given_pair, json_line, scored_lines
from cnsim.cli.tables import table
from cnsim.waiting import waiting
from cnsim.words.methods import METHODS

if TYPE_CHECKING:
    from cnsim.lexicon import Lexicon

LONGEST_WORD = 100


@click.command()
@click.argument("a", required=False)
@click.argument("b", required=False)
@click.option("--method", type=click.Choice(METHODS), default="default", help="The measure that gives the score.")
@options.as_json
@options.data_dir
@options.topics
@options.redis_url
def word(a: str | None, b: str | None, method: str, as_json: bool, **data: str | None) -> None:
    """Score how alike two words are, from 0 to 1.

    Without A and B, read one tab-separated pair per line from standard input.
    """
    pair = given_pair(a, b)
    with waiting("Loading the language data"):
        from cnsim.lexicon import Lexicon
        from cnsim.words.scores import score_texts

        lexicon = Lexicon(**data)

    def answer(pairs: list[Pair]) -> Iterable[str]:
        if as_json:
            return map(json_line, _explain(lexicon, pairs, method))
        return scored_lines(pairs, score_texts(lexicon, pairs).by(method).tolist())

    if pair:
        [explained] = _explain(lexicon, [pair], method)
        click.echo(json_line(explained) if as_json else _show(explained))
    else:
        answer_lines(answer, as_json, LONGEST_WORD)


def _explain(lexicon: "Lexicon", pairs: list[Pair], method: str) -> list[dict[str, Any]]:
    from cnsim.words.scores import score_texts

    scores = score_texts(lexicon, pairs)
    chosen, measures = scores.by(method).tolist(), {name: scores.raw(name).tolist() for name in METHODS}
    return [
        {
            "a": a,
            "b": b,
            "method": method,
            "score": chosen[at],
            "measures": {name: None if isnan(values[at]) else values[at] for name, values in measures.items()},
            "antonym": scores.antonym.item(at),
            "synonym": scores.synonym.item(at),
            "hierarchy": lexicon.has_hierarchy,
        }
        for at, (a, b) in enumerate(pairs)
    ]


def _show(explained: dict[str, Any]) -> str:
    headline = table([[explained["a"], explained["b"], explained["score"], f"({explained['method']})"]])
    notes = [f"They are listed as {kind}s." for kind in ("antonym", "synonym") if explained[kind]]
    if None in explained["measures"].values():
        notes.append("A dash: that measure lacks one of the words.")
    notes.append(
        "HowNet is used with its sememe hierarchy."
        if explained["hierarchy"]
        else "HowNet is used without its sememe hierarchy. For Liu & Li's values, put WHOLE.DAT in CNSIM_DATA_DIR."
    )
    return "\n\n".join([headline, table([("measure", "score"), *explained["measures"].items()]), "\n".join(notes)])
