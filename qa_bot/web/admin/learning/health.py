"""The health check's findings, and the buttons that mend one."""

from collections import Counter

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from qa_bot.learning.findings import TITLES
from qa_bot.service import checks, mending
from qa_bot.store.paging import page_of
from qa_bot.web.admin import forms
from qa_bot.web.context import service

blueprint = Blueprint("health", __name__)


@blueprint.get("/health")
def index() -> str:
    findings = checks.findings(service(), g.bot.name)
    counts = Counter(finding.kind for finding in findings)
    kind = next((kind for kind in counts if kind == request.args.get("kind")), next(iter(counts), None))
    return render_template(
        "admin/learning/health.html",
        titles=TITLES,
        counts=counts,
        kind=kind,
        page=page_of([finding for finding in findings if finding.kind == kind], forms.page_number(), 20),
        dismissed=len(service().store.dismissals.all(g.bot.name, "health")),
    )


@blueprint.post("/health/keep")
def keep_answer() -> ResponseReturnValue:
    form = request.form
    mending.keep_answer(service(), g.bot.name, form["entry"], form.get("number", -1, type=int), form["key"])
    return _back("答案已选定。选错了可以在历史版本里撤销。")


@blueprint.post("/health/merge")
def merge() -> ResponseReturnValue:
    mending.merge(service(), g.bot.name, request.form["kept"], request.form["other"])
    return _back("已合并，两条的问法都保留了下来。合并错了可以在历史版本里撤销。")


@blueprint.post("/health/move")
def move() -> ResponseReturnValue:
    mending.move(service(), g.bot.name, request.form["wording"], request.form["source"], request.form["target"])
    return _back("相似问已移动。")


@blueprint.post("/health/dismiss")
def dismiss() -> ResponseReturnValue:
    service().store.dismissals.add(g.bot.name, "health", [request.form["key"][:16]])
    return _back("已忽略。只要这些问答不变，就不会再提示。")


@blueprint.post("/health/restore")
def restore() -> ResponseReturnValue:
    service().store.dismissals.clear(g.bot.name, "health")
    return _back("忽略过的提示已恢复。")


def _back(message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".index", kind=request.args.get("kind"), page=request.args.get("page")))
