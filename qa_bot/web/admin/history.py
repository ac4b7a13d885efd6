"""The FAQ's versions, what each changed, and going back."""

from flask import Blueprint, flash, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from qa_bot.web.admin import forms
from qa_bot.web.context import service

blueprint = Blueprint("history", __name__)


@blueprint.get("/history")
def index() -> str:
    versions = service().store.history.versions(g.bot.name, page=forms.page_number())
    return render_template("admin/history.html", page=versions)


@blueprint.get("/history/<int:number>")
def show(number: int) -> str:
    history = service().store.history
    return render_template(
        "admin/version.html",
        version=history.version(g.bot.name, number),
        page=history.changes(g.bot.name, number, page=forms.page_number()),
    )


@blueprint.post("/history/<int:number>/restore")
def restore(number: int) -> ResponseReturnValue:
    if forms.revision() != g.bot.version:
        flash("知识库刚刚又有改动，所以没有恢复。请看过下面最新的记录，再操作一次。", "error")
    elif service().store.history.roll_back(g.bot.name, number):
        service().await_index(g.bot.name)
        flash("已恢复，立即生效。恢复之前的内容仍在历史里，随时可以再换回去。")
    else:
        flash("现在的内容和那个版本一样，不需要恢复。")
    return redirect(url_for(".index"))
