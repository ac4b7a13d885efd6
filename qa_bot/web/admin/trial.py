"""The test box: ask as a visitor would, see why, and mend a miss on the spot. Its questions are not logged."""

from functools import partial

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from qa_bot.errors import UserError
from qa_bot.learning.teaching import with_counter_examples, with_similar
from qa_bot.ranking.tuning import THRESHOLDS
from qa_bot.web.admin import forms
from qa_bot.web.admin.settings import PROFILES
from qa_bot.web.context import service
from qa_bot.web.error_pages import report

blueprint = Blueprint("trial", __name__)


@blueprint.get("/test")
def index() -> tuple[str, int]:
    question = request.args.get("q", "").strip()
    profile = next((name for name in THRESHOLDS if name == request.args.get("profile")), g.bot.settings.tuning.profile)
    if question:
        service().await_index(g.bot.name)  # the owner is here to try out a change
    try:
        reply, status = service().ask(g.bot.name, question, top=5, profile=profile) if question else None, 200
    except UserError as error:
        reply, status = None, report(error)
    page = render_template(
        "admin/trial.html",
        question=question,
        profile=profile,
        profiles=PROFILES,
        reply=reply,
        examples=() if question else service().popular(g.bot.name, 4),
    )
    return page, status


@blueprint.post("/test")
def teach() -> ResponseReturnValue:
    question, fits = forms.text("q"), request.form["verdict"] == "fits"
    taught = partial(with_similar if fits else with_counter_examples, questions=[question])
    role = "相似问" if fits else "反例"
    service().store.entries.change(g.bot.name, [request.form["id"]], taught, f"在命中测试中添加{role}")
    flash(f"已添加为{role}。下面是现在的结果。")
    return redirect(url_for(".index", q=question, profile=request.form["profile"]))
