"""`cnsim train topics` and `cnsim train vectors`."""

import importlib.util
from pathlib import Path
from typing import Any

import click

from cnsim.cli.tables import table
from cnsim.errors import CnsimError
from cnsim.training.topic_settings import TopicSettings

EXISTING = click.Path(exists=True, path_type=Path)
NEW = click.Path(path_type=Path)
COUNT = click.IntRange(min=1)
PRIOR = click.FloatRange(min=1e-6, max=1000)
MOST_TOPICS = 1000


@click.group(context_settings={"show_default": True})
def train() -> None:
    """Make a topic model or word vectors."""


def _read_topics(_context: click.Context, _option: click.Parameter, text: str) -> tuple[int, ...]:
    return tuple(sorted({click.IntRange(2, MOST_TOPICS)(number.strip()) for number in text.split(",")}))


@train.command()
@click.argument("corpus", nargs=-1, required=True, type=EXISTING)
@click.option("-o", "--out", type=NEW, default="topics", help="The model's folder.")
@click.option(
    "-k",
    "--topics",
    metavar="K[,K...]",
    default=str(TopicSettings.topics[0]),
    callback=_read_topics,
    help="The number of topics. Of several, the one with the least held-out perplexity is taken.",
)
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw perplexity against K in this file.")
@click.option("--alpha", type=PRIOR, show_default="50/K", help="The prior of a document's topics.")
@click.option("--beta", type=PRIOR, default=TopicSettings.beta, help="The prior of a topic's words.")
@click.option("--passes", type=COUNT, default=TopicSettings.passes, help="Passes over the corpus.")
@click.option("--min-count", type=COUNT, default=TopicSettings.min_count, help="Documents that a word must be in.")
@click.option("--vocabulary", type=COUNT, default=TopicSettings.vocabulary, help="The most words to keep.")
@click.option("--max-words", type=COUNT, default=TopicSettings.max_words, help="Cut longer documents into pieces.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=TopicSettings.seed, help="One seed, one result.")
def topics(corpus: tuple[Path, ...], out: Path, plot: Path | None, **settings: Any) -> None:
    """Train an LDA topic model with gensim.

    CORPUS is a file with a document per line, or a folder with a document per file (.txt, .md, .tsv or no suffix).
    A compressed file (.gz, .bz2, .xz) is always read by lines. The corpus may be larger than memory.
    """
    if plot:
        _check_plot(plot, settings["topics"])
    from cnsim.training.topics import train_topics

    curve = train_topics(corpus, out, TopicSettings(**settings))
    if curve:
        best = min(curve.values())
        rows = [[str(k), f"{value:.1f}", "chosen" if value == best else ""] for k, value in curve.items()]
        click.echo(table([["K", "perplexity", ""], *rows]))
    if plot:
        from cnsim.training.curve import plot_curve

        plot_curve(curve, plot)
    click.echo(f"The model is in {out}. To use it, set CNSIM_TOPICS={out.resolve()}")


def _check_plot(plot: Path, topics: tuple[int, ...]) -> None:
    """Find now what would otherwise fail after the training."""
    if len(topics) < 2:
        raise CnsimError("--plot needs several numbers of topics, as in --topics 20,50,100.")
    if plot.suffix.lower() not in {".png", ".svg", ".pdf"}:
        raise CnsimError(f"Cannot draw in {plot}. Name a .png, .svg or .pdf file.")
    if not importlib.util.find_spec("matplotlib"):
        raise CnsimError("--plot needs the plot extra: pip install '.[plot]'")


@train.command()
@click.argument("corpus", type=EXISTING)
@click.option("--paraphrases", type=EXISTING, default="training_data/paraphrases", help="Groups that mean the same.")
@click.option("-o", "--out", type=NEW, default="vectors", help="The table's folder.")
def vectors(corpus: Path, paraphrases: Path, out: Path) -> None:
    """Remake the static word vectors from the folder CORPUS."""
    from cnsim.training.vectors import train_vectors

    train_vectors(corpus, paraphrases, out)
    click.echo(f"The vectors are in {out}.")
