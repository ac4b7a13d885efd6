"""`cnsim fetch` and `cnsim warm`: getting the language data ready ahead of time."""

import click

from cnsim.cli import options
from cnsim.waiting import waiting


@click.command()
@options.data_dir
def fetch(data_dir: str | None) -> None:
    """Download and compile the dictionaries now, not on first use."""
    from cnsim.lexicon import Lexicon
    from cnsim.lexicon.sources import cache_folder

    with waiting("Preparing the language data"):
        lexicon = Lexicon(data_dir)
    hierarchy = "with" if lexicon.has_hierarchy else "without"
    click.echo(f"{len(lexicon.tables.keys):,} words are ready in {cache_folder()}, {hierarchy} the sememe hierarchy.")


@click.command()
@click.argument("redis_url")
@options.data_dir
@options.topics
def warm(redis_url: str, data_dir: str | None, topics: str | None) -> None:
    """Store every word's record in Redis.

    Use the same dictionaries and topic model as the readers do: records are kept by the data's version.
    """
    from cnsim.lexicon import Lexicon

    with waiting("Storing"):
        count = Lexicon(data_dir, topics, redis_url).warm()
    click.echo(f"Stored the records of {count:,} words in Redis.")
