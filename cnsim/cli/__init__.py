"""The `cnsim` command. Each subcommand imports what is heavy only when it runs, so that --help is instant."""

import os
from typing import Any

import click

from cnsim.cli.data import fetch, warm
from cnsim.cli.sentence import sentence
from cnsim.cli.train import train
from cnsim.cli.word import word
from cnsim.errors import CnsimError


class Commands(click.Group):
    """Prints an error that a user can mend as one line."""

    def invoke(self, ctx: click.Context) -> Any:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are small; must precede NumPy's import
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # as after `| head`: click ends quietly
        except (CnsimError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, commands=[word, sentence, train, fetch, warm])
@click.version_option(package_name="qa-bot")
def main() -> None:
    """Chinese word and sentence similarity."""
