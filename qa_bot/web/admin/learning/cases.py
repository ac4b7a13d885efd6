"""The test set: uploading it, seeing how the bot does on it, and exporting it."""

from io import BytesIO
from typing import Literal

from flask import Blueprint, Response, flash, g, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from qa_bot.errors import UserError
from qa_bot.learning.case_files import write_cases
from qa_bot.ranking.cases import read_cases
from qa_bot.ranking.evaluation import figures
from qa_bot.service import checks
from qa_bot.store.paging import page_of
from qa_bot.web.admin import forms
from qa_bot.web.context import service
from qa_bot.web.error_pages import report

blueprint = Blueprint("cases", __name__)


@blueprint.get("/test-set")
def index() -> str:
    test_set = checks.read_test_set(service(), g.bot.name)
    outcomes = checks.outcomes(service(), g.bot.name, test_set.cases)
    outcomes.sort(key=lambda it: (not it.wrong, it.sure != it.wrong))  # sure and wrong first, sure and right last
    return render_template(
        "admin/learning/cases.html",
        test_set=test_set,
        figures=figures(outcomes),
        page=page_of(outcomes, forms.page_number(), 50),
    )


@blueprint.post("/test-set")
def upload() -> ResponseReturnValue:
    store, bot = service().store, g.bot.name
    try:
        cases = read_cases(request.files["file"].read(), store.entries.all(bot))
        count = store.cases.save(bot, cases, replace="replace" in request.form)
    except UserError as error:
        status = report(error)
        return index(), status
    flash(f"已保存 {count} 个测试问题。")
    return redirect(url_for(".index"))


@blueprint.post("/test-set/remove")
def remove() -> ResponseReturnValue:
    service().store.cases.remove(g.bot.name, request.form["query"])
    flash("已从测试集里移除。")
    return redirect(url_for(".index", page=request.form.get("page", type=int)))


@blueprint.get("/test-set.<any(xlsx, jsonl):kind>")
def export(kind: Literal["xlsx", "jsonl"]) -> Response:
    test_set = checks.read_test_set(service(), g.bot.name)
    data = write_cases(test_set.cases, test_set.questions, kind)
    return send_file(BytesIO(data), as_attachment=True, download_name=f"{g.bot.name}-tests.{kind}")
