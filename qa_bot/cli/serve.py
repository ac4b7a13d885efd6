"""`qa-bot serve`."""

import errno
import logging
import os
import shutil
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cnsim.waiting import waiting
from qa_bot.cli.source import open_service
from qa_bot.errors import UserError
from qa_bot.settings import Settings

if TYPE_CHECKING:
    from qa_bot.service import Service

MAX_DEFAULT_WORKERS = 4
IN_MEMORY = Path("/dev/shm")


@click.command()
@click.option(
    "--faq", type=click.Path(path_type=Path), help="Fill the default bot from this file, if it has no FAQ yet."
)
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 opens it to the network.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one.")
@click.option(
    "--workers", type=click.IntRange(1), help=f"Processes.  [default: one per core, up to {MAX_DEFAULT_WORKERS}]"
)
def command(faq: Path | None, host: str, port: int, workers: int | None) -> None:
    """Serve the chat page, the widget, the API and the admin."""
    settings = Settings.from_env()
    settings = replace(settings, allowed_hosts=(*settings.allowed_hosts, host.lower()))
    logging.basicConfig(format="%(asctime)s %(process)d %(levelname)s %(message)s", datefmt="%F %T")
    logging.getLogger("qa_bot").setLevel(logging.INFO)
    listener = _listen(host, port)
    local = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    address = settings.public_url or f"http://{local}:{listener.getsockname()[1]}"
    with _metrics_folder():
        with waiting("Opening the database"):
            service = open_service(settings)
        if faq:
            _fill(service, faq)
        with waiting("Loading the language data and indexing"):
            from qa_bot.web.serving import prepare, serve

            app = prepare(service)
        _announce(service, address)  # only now can nothing more go wrong with the start
        serve(app, service, listener, workers or _default_workers())


def _listen(host: str, port: int) -> socket.socket:
    """Take the port first, so that a busy one is reported at once."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = "the port is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise UserError(f"Cannot listen on {host}:{port}: {cause}. Choose another with --port or --host.") from None
    # gunicorn sets this too late for a client that connects during the start, whose every reply would then lag 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MAX_DEFAULT_WORKERS)


@contextmanager
def _metrics_folder() -> Iterator[None]:
    """Give the workers a place to add up their metrics. prometheus_client looks for it when it is imported."""
    owner = os.getpid()
    # The files are memory-mapped, and writing to one on a full disk would kill the worker.
    folder = tempfile.mkdtemp(prefix=f"qa-bot-{owner}-", dir=IN_MEMORY if IN_MEMORY.is_dir() else None)
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
    try:
        yield
    finally:
        if os.getpid() == owner:  # a forked worker leaves through here too
            shutil.rmtree(folder, ignore_errors=True)


def _fill(service: "Service", faq: Path) -> None:
    from qa_bot.cli.import_faq import print_preview
    from qa_bot.store.bots import DEFAULT_BOT

    if not service.store.entries.count(DEFAULT_BOT, samples=False):
        with waiting(f"Importing {faq.name}"):
            imported = service.imports.apply(DEFAULT_BOT, faq, faq.name, author="cli")
        print_preview(imported)
        return
    with waiting(f"Reading {faq.name}"):
        plan = service.imports.preview(DEFAULT_BOT, faq, faq.name).plan
    if differing := len(plan.added) + len(plan.changed):
        click.secho(
            f"{faq} was NOT imported: the bot already has a FAQ of its own, and is serving that. The file differs"
            f" in {differing} entries. To merge it, run `qa-bot import` on it; add"
            " --replace to serve the file alone. Either can be rolled back in the admin.",
            err=True,
            fg="yellow",
        )


def _announce(service: "Service", address: str) -> None:
    fixed = service.settings.admin_password
    click.echo(f"Chat:     {address}/\nAdmin:    {address}/admin")
    if password := service.store.login.prepare(fixed):
        click.echo(f"Password: {password}  (shown only this once; `qa-bot password` makes a new one)")
    click.echo(f"Database: {service.store.database.name}")
