"""Choosing the answer threshold by the precision that it gives on the owner's own questions."""

from dataclasses import replace

from flask import Blueprint, flash, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from qa_bot.learning.thresholds import LEAST_EXAMPLES, LEAST_MISTAKES
from qa_bot.service import checks
from qa_bot.web.admin import forms
from qa_bot.web.context import service

TARGETS = (0.99, 0.98, 0.95, 0.9, 0.85, 0.8)

blueprint = Blueprint("thresholds", __name__)


@blueprint.get("/thresholds")
def index() -> str:
    curve = checks.curve(service(), g.bot.name)
    return render_template(
        "admin/learning/thresholds.html",
        curve=curve,
        now=curve.at(g.bot.settings.tuning.thresholds[0]),
        options={target: curve.reaching(target) for target in TARGETS},
        least_examples=LEAST_EXAMPLES,
        least_mistakes=LEAST_MISTAKES,
    )


@blueprint.post("/thresholds")
def adopt() -> ResponseReturnValue:
    threshold = forms.optional("threshold", float, "阈值要填 0 到 1 之间的小数。")
    tuning = replace(g.bot.settings.tuning, answer_threshold=threshold)
    answer, suggest = tuning.thresholds
    if suggest > answer:
        tuning = replace(tuning, suggest_threshold=answer)
    service().store.bots.configure(g.bot.name, replace(g.bot.settings, tuning=tuning), forms.revision())
    flash(f"直接回答的阈值已改为 {answer:g}，立即生效。")
    return redirect(url_for(".index"))
