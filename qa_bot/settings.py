"""What an operator can set, read from QA_BOT_* environment variables and checked at start."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from platformdirs import user_data_path

from qa_bot.errors import UserError


class SettingsError(UserError):
    """A variable holds something that it cannot mean."""


@dataclass(frozen=True, slots=True)
class Settings:
    """One field per variable: `data_dir` is QA_BOT_DATA_DIR."""

    data_dir: Path = field(default_factory=lambda: user_data_path("qa-bot", appauthor=False))
    database_url: str | None = field(default=None, repr=False)
    redis_url: str | None = field(default=None, repr=False)
    admin_password: str | None = field(default=None, repr=False)
    metrics_token: str | None = field(default=None, repr=False)
    public_url: str | None = None
    allowed_hosts: tuple[str, ...] = ()
    proxies: int = 0
    rate_limit: str = "1200/minute"  # empty for no limit
    login_limit: str = "10/minute;60/hour"
    parser: Literal["builtin", "stanza"] = "builtin"
    topics: Path | None = None
    encoder: str | None = None

    @classmethod
    def from_env(cls, environ: Mapping[str, str] = os.environ) -> Self:
        """Read the variables. An empty one counts as unset, and NAME_FILE names a file that holds NAME."""
        _refuse_misspellings(environ)
        values = {}
        for name, (parse, expected) in VARIABLES.items():
            if raw := _raw_value(name, environ):
                try:
                    values[name.removeprefix("QA_BOT_").lower()] = parse(raw)
                except ValueError:
                    shown = re.sub(r"^(\w+://)?.*@", r"\1…@", raw)  # an address may hold a password
                    raise SettingsError(f"{name} is {shown!r}, but must be {expected}. Mend or unset it.") from None
        return cls(**values)

    @property
    def database(self) -> str | Path:
        """The database in use: its address, or a SQLite file."""
        return self.database_url or self.data_dir / "qa-bot.sqlite3"


def _raw_value(name: str, environ: Mapping[str, str]) -> str | None:
    if not (file := environ.get(f"{name}_FILE")):
        return environ.get(name)
    try:
        return Path(file).read_text(encoding="utf-8-sig").rstrip("\r\n")
    except (OSError, UnicodeError) as error:
        raise SettingsError(f"{name}_FILE must name a readable UTF-8 file: {error}.") from None


def _refuse_misspellings(environ: Mapping[str, str]) -> None:
    # Only near misses: Kubernetes sets QA_BOT_PORT and the like for a service named qa-bot.
    known = [name.removeprefix("QA_BOT_") for name in VARIABLES]
    for name in environ:
        stem = name.removeprefix("QA_BOT_").removesuffix("_FILE")
        if name.startswith("QA_BOT_") and stem not in known and (near := get_close_matches(stem, known, cutoff=0.75)):
            raise SettingsError(f"{name} is not a setting. Did you mean QA_BOT_{near[0]}?")


def _matching(pattern: str) -> Callable[[str], str]:
    def parse(raw: str) -> str:
        if not re.fullmatch(pattern, raw.strip()):
            raise ValueError(raw)
        return raw.strip()

    return parse


def _path(raw: str) -> Path:
    return Path(raw).expanduser().absolute()


def _folder(raw: str) -> Path:
    if not _path(raw).is_dir():
        raise ValueError(raw)
    return _path(raw)


def _public_url(raw: str) -> str:
    parts = urlsplit(_matching(r"(?i)https?://[^/@\s]+(/[A-Za-z0-9._~-]+)*/?")(raw))
    if not parts.hostname or parts.port == 0:  # `port` raises ValueError unless it is a number
        raise ValueError(raw)
    return f"{parts.scheme}://{parts.netloc.encode('idna').decode().lower()}{parts.path.rstrip('/')}"


def _hosts(raw: str) -> tuple[str, ...]:
    return tuple(_matching(r"[\w.-]+")(host).encode("idna").decode().lower() for host in raw.split(","))


def _limit(raw: str) -> str:
    rate = r"[1-9]\d*/(second|minute|hour|day)"
    return _matching(rf"off|{rate}(;{rate})*")(raw).removeprefix("off")


# name: (what turns its text into a value or raises ValueError, what it must be)
VARIABLES: dict[str, tuple[Callable[[str], Any], str]] = {
    "QA_BOT_DATA_DIR": (_path, "a folder"),
    "QA_BOT_DATABASE_URL": (
        _matching(r"sqlite:///[^:?].*|postgres(ql)?(\+psycopg)?://.*"),
        "postgresql://user:password@host/database or sqlite:////path/to/file",
    ),
    "QA_BOT_REDIS_URL": (
        _matching(r"rediss?://(.*@)?(\[[\w:]+\]|[\w.-]+)(:\d{1,5})?(/\d*)?(\?.*)?|unix:///.+"),
        "an address such as redis://localhost:6379/0",
    ),
    "QA_BOT_ADMIN_PASSWORD": (str, "a password"),
    "QA_BOT_METRICS_TOKEN": (_matching(r"[!-~]+"), "letters, digits and punctuation, with no space"),
    "QA_BOT_PUBLIC_URL": (_public_url, "the address that visitors use, such as https://example.com/help/bot"),
    "QA_BOT_ALLOWED_HOSTS": (_hosts, "host names with no scheme or port, such as bot.lan,app"),
    "QA_BOT_PROXIES": (lambda raw: int(_matching(r"\d")(raw)), "the number of proxies in front, such as 1"),
    "QA_BOT_RATE_LIMIT": (_limit, "a rate such as 1200/minute, or off"),
    "QA_BOT_LOGIN_LIMIT": (_limit, "a rate such as 10/minute;60/hour, or off"),
    "QA_BOT_PARSER": (_matching("builtin|stanza"), "builtin or stanza"),
    "QA_BOT_TOPICS": (_folder, "a folder that holds a topic model trained with cnsim"),
    "QA_BOT_ENCODER": (str, "a sentence-transformers model's name or folder"),
}
