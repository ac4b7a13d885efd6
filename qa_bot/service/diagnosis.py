"""The checks behind `qa-bot doctor`. None of them changes the database."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from importlib.util import find_spec

from redis import Redis, RedisError

from cnsim.errors import CnsimError
from qa_bot.errors import UserError
from qa_bot.models import load_encoder, load_similarity
from qa_bot.settings import Settings
from qa_bot.store.database import Database
from qa_bot.store.errors import UnavailableError
from qa_bot.store.login import MIN_PASSWORD_LENGTH
from qa_bot.store.migrations import FORMAT, stored_format
from qa_bot.store.store import Store

LEAST_FREE_BYTES = 200 * 2**20  # room for the largest import
EXTRAS = {"postgres": "psycopg", "encoder": "sentence_transformers", "stanza": "stanza"}


def diagnose(settings: Settings) -> Iterator[tuple[str, bool, str]]:
    """Yield each subject, whether it is well, and what was found or how to mend it."""
    checks: dict[str, Callable[[Settings], str]] = {
        "data folder": _data_folder,
        "database": _database,
        "language data": _language_data,
        "encoder": _encoder,
        "Redis": _redis,
        "password": _password,
        "extras": _extras,
    }
    for subject, check in checks.items():
        try:
            yield subject, True, check(settings)
        except (UserError, CnsimError) as error:
            yield subject, False, str(error)


def _data_folder(settings: Settings) -> str:
    folder = settings.data_dir
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))  # noqa: PTH110 - never raises
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise UserError(f"{nearest} is not a writable folder. Mend that, or set QA_BOT_DATA_DIR.")
    free = shutil.disk_usage(nearest).free
    if free < LEAST_FREE_BYTES:
        raise UserError(f"{folder} has only {free // 2**20} MB free. Make room: edits fail on a full disk.")
    return f"{folder}, {free / 2**30:.1f} GB free"


def _database(settings: Settings) -> str:
    with closing(Database(settings.database)) as database:
        try:
            if (found := stored_format(database)) < FORMAT:
                return f"{database.name} will be {'upgraded' if found else 'set up'} at the next start"
            if damage := database.damage():
                raise UserError(f"{database.name} is damaged ({damage}). Move it away, and restore a backup.")
            store = Store(settings.database)
            with closing(store.database):
                counts = [f"{bot.name}: {store.entries.count(bot.name)} entries" for bot in store.bots.all()]
        except UnavailableError as error:
            raise UserError(database.explain(error.__cause__)) from None
    return f"{database.name}, format {found}; {', '.join(counts)}"


def _language_data(settings: Settings) -> str:
    similarity = load_similarity(settings)
    similarity.sentence("怎么退款", "如何退钱")
    lexicon = similarity.lexicon
    hierarchy = "with" if lexicon.has_hierarchy else "without"
    return f"HowNet {hierarchy} its sememe hierarchy; topics in {lexicon.topic_model.folder}; {settings.parser} parser"


def _encoder(settings: Settings) -> str:
    encoder = load_encoder(settings)
    return f"{encoder.name}, {encoder.encode(['你好']).shape[1]} dimensions" if encoder else "not set"


def _redis(settings: Settings) -> str:
    if not settings.redis_url:
        return "not set, so each worker counts rate limits for itself"
    try:
        with Redis.from_url(settings.redis_url, socket_timeout=2, socket_connect_timeout=2, protocol=2) as client:
            return f"answers, and holds {client.dbsize()} keys"
    except RedisError as error:
        raise UserError(f"{error} Start Redis, or mend QA_BOT_REDIS_URL. Answers do not depend on it.") from None


def _password(settings: Settings) -> str:
    if not settings.admin_password:
        return "kept as a hash in the database; `qa-bot password` resets it"
    if len(settings.admin_password) < MIN_PASSWORD_LENGTH:
        raise UserError(f"QA_BOT_ADMIN_PASSWORD is easy to guess. Use {MIN_PASSWORD_LENGTH} characters or more.")
    return "set by QA_BOT_ADMIN_PASSWORD"


def _extras(settings: Settings) -> str:
    return ", ".join(f"{extra} {'installed' if find_spec(module) else 'absent'}" for extra, module in EXTRAS.items())
