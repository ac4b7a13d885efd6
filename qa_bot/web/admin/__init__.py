"""The owner's pages under /admin, a blueprint per subject."""

from flask import Blueprint, Flask

from qa_bot.web.admin import (
    bots,
    current_bot,
    editor,
    embed,
    entries,
    filters,
    history,
    imports,
    keys,
    learning,
    login,
    overview,
    settings,
    system,
    trial,
)

SITE_PAGES = (login, bots, system)
BOT_PAGES = (overview, entries, editor, imports, trial, history, settings, embed, keys, *learning.PAGES)


def register(app: Flask) -> None:
    """Add the pages. They are children of one blueprint, so none can be left outside its login guard."""
    admin = Blueprint("admin", __name__, url_prefix="/admin")
    for shared in (login, current_bot, filters):
        shared.install(admin)
    for module in SITE_PAGES:
        admin.register_blueprint(module.blueprint)
    for module in BOT_PAGES:
        admin.register_blueprint(module.blueprint, url_prefix="/bots/<bot>")
    app.register_blueprint(admin)
