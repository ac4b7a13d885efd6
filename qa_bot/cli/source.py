"""The options that say which FAQ a command works on: a file, or a stored bot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cnsim.waiting import waiting
from qa_bot.ranking.tuning import Profile, Tuning
from qa_bot.settings import Settings

if TYPE_CHECKING:
    from qa_bot.faq import Entry, Reading
    from qa_bot.ranking.reply import Reply
    from qa_bot.service import Service


@dataclass(frozen=True)
class Source:
    """A FAQ to ask. `ask` takes a question, and `top` and `explain` by name."""

    ask: Callable[..., "Reply"]
    entries: Callable[[], Sequence["Entry"]]
    warm: Callable[[], None]  # worth calling before many questions


def source_options(command: Callable[..., None]) -> Any:
    """Add --faq, --bot and --profile to a command."""
    for option in (
        click.option(
            "--profile", type=click.Choice(["default", "paper"]), help="How to score, if not as the bot does."
        ),
        click.option("--bot", help="A stored bot.  [default: default]"),
        click.option("--faq", type=click.Path(path_type=Path), help="A FAQ file. Nothing is stored."),
    ):
        command = option(command)
    return command


def read_file(path: Path) -> "Reading":
    with waiting("正在读取文件"):
        from qa_bot.faq import read_faq

        return read_faq(path)


def open_service(settings: Settings) -> "Service":
    from qa_bot.service import Service

    return Service(settings)


def open_source(faq: Path | None, bot: str | None, profile: Profile | None) -> Source:
    if faq and bot:
        raise click.UsageError("Give --faq or --bot, not both.")
    settings = Settings.from_env()
    return _file(faq, settings, profile or "default") if faq else _bot(bot or "default", settings, profile)


def _file(path: Path, settings: Settings, profile: Profile) -> Source:
    reading = read_file(path)
    for remark in reading.skipped:
        click.echo(f"跳过 {remark.place}：{remark.reason}", err=True)
    with waiting("正在建立索引"):
        from qa_bot.models import load_encoder, load_similarity
        from qa_bot.ranking.ranker import Ranker

        today = date.today()
        live = [entry for entry in reading.entries if entry.is_live(today)]
        ranker = Ranker(live, load_similarity(settings), Tuning(profile), load_encoder(settings))
    return Source(ranker.ask, lambda: reading.entries, ranker.index.warm)


def _bot(name: str, settings: Settings, profile: Profile | None) -> Source:
    with waiting("正在建立索引"):
        service = open_service(settings)
        service.ranker(name)
    return Source(
        partial(service.ask, name, profile=profile),
        partial(service.store.entries.all, name),
        lambda: service.ranker(name).index.warm(),
    )
