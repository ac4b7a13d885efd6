"""The `qa-bot` command. A subcommand's module is imported only when it runs, so that each starts fast."""

import gc
import importlib
import os
from typing import Any

import click

from cnsim.errors import CnsimError
from qa_bot.errors import UserError

# name: (the module of this package that defines `command`, its line in --help)
COMMANDS = {
    "serve": ("serve", "Serve the chat page, the widget, the API and the admin."),
    "ask": ("ask", "Answer a question, or one per line of standard input."),
    "eval": ("evaluate", "Score the bot on a file of test questions."),
    "import": ("import_faq", "Merge a FAQ file into a bot, or replace its FAQ."),
    "export": ("export_faq", "Write a bot's FAQ as Excel or JSON Lines."),
    "check": ("check", "Find repeats, conflicts and stale answers in a FAQ."),
    "password": ("password", "Reset the admin password."),
    "doctor": ("doctor", "Report on the data, the database, Redis and the extras."),
    "backup": ("backup", "Copy the whole database to a file, also while serving."),
    "restore": ("restore", "Fill an empty database from a backup."),
}


class Commands(click.Group):
    """Finds subcommands in COMMANDS, and prints an error that a user can mend as one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{COMMANDS[cmd_name][0]}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        # A question's matrices are tiny, so more BLAS threads only cost. This must precede NumPy's import.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # An index is many small objects that stay, and the collector would walk them again and again.
        gc.set_threshold(20_000)
        try:
            return super().invoke(ctx)
        except (UserError, CnsimError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands)
@click.version_option(package_name="qa-bot")
def main() -> None:
    """A self-hosted FAQ chatbot for Chinese."""
