"""`qa-bot password`."""

import click

from cnsim.waiting import waiting
from qa_bot.cli.source import open_service
from qa_bot.errors import UserError
from qa_bot.settings import Settings


@click.command()
@click.option("--choose", is_flag=True, help="Type a password of your own, in place of a random one.")
def command(choose: bool) -> None:
    """Reset the admin password. Everyone who is logged in is logged out."""
    settings = Settings.from_env()
    if settings.admin_password:
        raise UserError("QA_BOT_ADMIN_PASSWORD sets the password. Change or unset it, and restart the server.")
    with waiting("Opening the database"):
        from qa_bot.store.login import random_password

        store = open_service(settings).store
    password = click.prompt("New password", hide_input=True, confirmation_prompt=True) if choose else random_password()
    store.login.set_password(password)
    click.echo("The password is changed." if choose else f"Password: {password}")
    click.echo(f"Database: {store.database.name}")
