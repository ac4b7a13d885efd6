"""Running the application: under gunicorn, or under waitress on Windows."""

import gc
import logging
import multiprocessing
import socket
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from typing import Any

from flask import Flask

from qa_bot.service import Service
from qa_bot.settings import Settings
from qa_bot.store.errors import StoreError
from qa_bot.web.app import create_app

CONNECTIONS = 1000  # per worker


def prepare(service: Service) -> Flask:
    """Return the application, with all that workers can share loaded."""
    app = create_app(service)
    if service.settings.encoder or service.settings.parser == "stanza":
        # torch does not survive a fork, so each worker builds its own indexes. Doing it once beforehand, apart,
        # shows a bad model now and not at the first question, and fills the encoder's cache for them all.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
            apart.submit(_rehearse, service.settings).result()
        service.similarity  # noqa: B018 - loaded on first use
    else:
        service.warm_up()
        for bot in service.store.bots.all():
            service.ranker(bot.name).index.warm()  # once here, rather than in each worker
    return app


def serve(app: Flask, service: Service, listener: socket.socket, workers: int) -> None:
    """Serve until told to stop."""
    if sys.platform == "win32":
        import waitress

        _start_chores(service)
        waitress.serve(app, sockets=[listener], threads=8, clear_untrusted_proxy_headers=False)
        service.close()
        return
    service.close()  # no connection may be carried across a fork
    gc.freeze()  # a collection writes to every object that it visits, which would unshare the workers' memory
    run_gunicorn(
        app,
        listener,
        workers,
        networked=not service.store.database.file,
        post_fork=lambda arbiter, worker: _start_chores(service),
        worker_exit=lambda arbiter, worker: service.close(),
    )


def run_gunicorn(
    app: Any, listener: socket.socket, workers: int, networked: bool = False, **hooks: Callable[..., object]
) -> None:
    """Fork workers that share what this process has loaded, and replace any that dies.

    A `networked` application waits for other machines during a request, so its requests should overlap.
    """
    import resource

    from gunicorn.app.base import BaseApplication

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)  # often 1024, which idle clients alone could use up
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 8 * CONNECTIONS)), hard))
    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": "qa_bot.web.worker.Worker" if networked else "qa_bot.web.cohort_worker.CohortWorker",
        "worker_connections": CONNECTIONS + 200,
        "threads": CONNECTIONS,  # started only as they are needed
        "keepalive": 5,
        "timeout": 120,
        "limit_request_line": 8190,  # the longest question, percent-encoded in a query
        "forwarded_allow_ips": "",  # QA_BOT_PROXIES decides whose headers count
        "control_socket_disable": True,
        "loglevel": "warning",
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in (options | hooks).items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            return app

    logging.getLogger("gunicorn.error").addFilter(_without_visitors)
    Server().run()


def _rehearse(settings: Settings) -> None:
    service = Service(settings)
    service.similarity.sentence("你好", "您好")
    if service.encoder:
        service.encoder.encode(["你好"])
    service.warm_up()


def _without_visitors(record: logging.LogRecord) -> bool:
    """gunicorn reports a bad request with its sender's address and its text."""
    message = record.getMessage()
    if message.startswith("Invalid request"):
        record.msg, record.args = "A malformed request was refused.", ()
    elif message.startswith("Error handling request"):
        record.msg, record.args = "Error handling request.", ()
    return not (record.exc_info and isinstance(record.exc_info[1], BlockingIOError))  # a stalled client was dropped


def _start_chores(service: Service) -> None:
    """Index other processes' changes before the next visitor comes, and expire the log even if none does."""
    for chore, seconds in [(service.warm_up, 1), (service.store.questions.expire, 600)]:
        threading.Thread(target=_repeat, args=(chore, seconds), daemon=True).start()


def _repeat(chore: Callable[[], None], seconds: float) -> None:
    while True:
        with suppress(StoreError):  # an outage, which is logged already, or a bot deleted just now
            chore()
        time.sleep(seconds)
