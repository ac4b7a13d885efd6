"""Making and revoking API keys."""

from flask import Blueprint, flash, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from qa_bot.errors import UserError
from qa_bot.web.admin import forms
from qa_bot.web.context import service
from qa_bot.web.error_pages import report

blueprint = Blueprint("keys", __name__)


@blueprint.get("/keys")
def index(new_key: str | None = None) -> str:
    return render_template("admin/keys.html", keys=service().store.keys.all(g.bot.name), new_key=new_key)


@blueprint.post("/keys")
def create() -> ResponseReturnValue:
    try:
        key = service().store.keys.create(g.bot.name, forms.text("label"))
    except UserError as error:
        status = report(error)
        return index(), status
    return index(key)  # no redirect: the key would have to wait in a cookie


@blueprint.post("/keys/<int:key_id>/revoke")
def revoke(key_id: int) -> ResponseReturnValue:
    service().store.keys.revoke(g.bot.name, key_id)
    flash("密钥已吊销，立即失效。")
    return redirect(url_for(".index"))
