"""Creating, switching between and deleting bots."""

from flask import Blueprint, flash, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from qa_bot.errors import UserError
from qa_bot.store.bot_settings import BotSettings
from qa_bot.store.errors import InvalidError
from qa_bot.web.admin import forms
from qa_bot.web.context import service
from qa_bot.web.error_pages import report

blueprint = Blueprint("bots", __name__)


@blueprint.get("/")
def home() -> ResponseReturnValue:
    return redirect(url_for("admin.overview.index"))


@blueprint.get("/bots")
def index() -> str:
    counts = {bot.name: service().store.entries.count(bot.name) for bot in g.bots}
    return render_template("admin/bots.html", counts=counts)


@blueprint.post("/bots")
def create() -> ResponseReturnValue:
    name = forms.text("name").lower()
    try:
        service().store.bots.create(name, BotSettings(title=forms.text("title")))
    except UserError as error:
        status = report(error)
        return index(), status
    flash("新机器人建好了。")
    return redirect(url_for("admin.overview.index", bot=name))


@blueprint.post("/bots/<bot>/delete")
def delete() -> ResponseReturnValue:
    # The history goes with the bot, so a click alone is not enough.
    if forms.text("confirmation") != g.bot.name:
        raise InvalidError(f"输入的标识不是“{g.bot.name}”，所以没有删除。")
    service().store.bots.delete(g.bot.name)
    flash("机器人已删除。")
    return redirect(url_for(".index"))
