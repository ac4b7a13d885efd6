"""`qa-bot doctor`."""

import logging
import sys

import click

from cnsim.waiting import waiting
from qa_bot.settings import Settings


@click.command()
def command() -> None:
    """Report on the data, the database, Redis and the extras. Exits with 1 if something needs mending."""
    logging.disable()  # the report says it all
    click.get_current_context().call_on_close(lambda: logging.disable(logging.NOTSET))
    with waiting("Checking"):
        from qa_bot.service.diagnosis import diagnose

        report = list(diagnose(Settings.from_env()))
    for subject, well, finding in report:
        verdict = click.style("ok  ", fg="green") if well else click.style("FAIL", fg="red")
        click.echo(f"{verdict} {subject:<14} {finding}")
    sys.exit(0 if all(well for _, well, _ in report) else 1)
