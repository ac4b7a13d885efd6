"""A bot's first page: the upload at first, then how its FAQ stands."""

from flask import Blueprint, g, render_template

from qa_bot.web.context import service

blueprint = Blueprint("overview", __name__)


@blueprint.get("/")
def index() -> str:
    store, bot = service().store, g.bot.name
    categories = store.entries.categories(bot)
    return render_template(
        "admin/overview.html",
        versions=store.history.versions(bot, per_page=5).items,
        untouched=not store.entries.count(bot, samples=False),
        total=sum(categories.values()),
        categories=sum(map(bool, categories)),
        disabled=store.entries.search(bot, state="disabled", per_page=1).total,
        flagged=store.entries.search(bot, state="flagged", per_page=1).total,
    )
