"""Putting the bot on a site: the sites that may show it, the line to paste and a live preview."""

from dataclasses import replace

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from qa_bot.errors import UserError
from qa_bot.store.bot_settings import origin_of
from qa_bot.web.admin import forms
from qa_bot.web.context import service
from qa_bot.web.error_pages import report

blueprint = Blueprint("embed", __name__)


@blueprint.get("/embed")
def index() -> str:
    """The query holds the widget's attributes. The line to paste names only those that differ from the usual."""
    usual = {"title": "", "color": g.bot.settings.color.lower(), "position": "right", "lang": "zh", "theme": "auto"}
    shown = {name: request.args.get(name, value) for name, value in usual.items()}
    look = {name: value for name, value in shown.items() if value != usual[name]}
    return render_template("admin/embed.html", look=look, shown=shown)


@blueprint.post("/embed")
def allow() -> ResponseReturnValue:
    try:
        origin = origin_of(forms.text("address"))
        _store(*g.bot.settings.allowed_origins, origin)
    except UserError as error:
        status = report(error)
        return index(), status
    flash(f"已允许 {origin}。现在把下面的代码贴到这个网站上。")
    return redirect(request.url)


@blueprint.post("/embed/remove")
def remove() -> ResponseReturnValue:
    _store(*(origin for origin in g.bot.settings.allowed_origins if origin != request.form["origin"]))
    flash("已移除，这个网站不能再显示机器人。")
    return redirect(url_for(".index"))


def _store(*origins: str) -> None:
    settings = replace(g.bot.settings, allowed_origins=origins)
    service().store.bots.configure(g.bot.name, settings, g.bot.revision)
