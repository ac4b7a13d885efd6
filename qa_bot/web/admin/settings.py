"""A bot's own words, thresholds and vocabulary."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from qa_bot.errors import UserError
from qa_bot.ranking.tuning import THRESHOLDS, Profile, Tuning
from qa_bot.store.bot_settings import BotSettings
from qa_bot.store.errors import ConflictError, InvalidError
from qa_bot.web.admin import forms
from qa_bot.web.admin.current_bot import when_live
from qa_bot.web.context import service
from qa_bot.web.error_pages import report

PROFILES: dict[Profile, str] = {"default": "默认算法（推荐）", "paper": "论文原版（供对照）"}

_TEXTS = ("title", "greeting", "fallback", "contact", "color", "time_zone")
_THRESHOLD_ADVICE = "阈值要填 0 到 1 之间的小数，例如 0.7；留空则用默认值。"

blueprint = Blueprint("settings", __name__)


@blueprint.get("/settings")
def index() -> str:
    return _page(_form_of(g.bot.settings), g.bot.revision)


@blueprint.post("/settings")
def save() -> ResponseReturnValue:
    try:
        service().store.bots.configure(g.bot.name, _typed_settings(), forms.revision())
    except ConflictError as error:
        return _page(request.form, g.bot.revision, clash=True), error.status
    except UserError as error:
        status = report(error)
        return _page(request.form, forms.revision()), status
    flash(f"设置已保存，{when_live()}。")
    return redirect(url_for(".index"))


def _page(form: Mapping[str, object], revision: int, clash: bool = False) -> str:
    defaults = THRESHOLDS[g.bot.settings.tuning.profile]
    return render_template(
        "admin/settings.html", form=form, revision=revision, clash=clash, profiles=PROFILES, defaults=defaults
    )


def _form_of(settings: BotSettings) -> dict[str, object]:
    tuning = settings.tuning
    return {name: getattr(settings, name) for name in (*_TEXTS, "show_breakdown", "log_days")} | {
        "profile": tuning.profile,
        "answer_threshold": "" if tuning.answer_threshold is None else tuning.answer_threshold,
        "suggest_threshold": "" if tuning.suggest_threshold is None else tuning.suggest_threshold,
        "synonyms": "\n".join(map("、".join, tuning.synonyms)),
        "antonyms": "\n".join(map("、".join, tuning.antonyms)),
        "terms": "\n".join(tuning.terms),
    }


def _typed_settings() -> BotSettings:
    current: BotSettings = g.bot.settings
    days = forms.optional("log_days", int, "提问记录的保存天数要填整数，例如 90。")
    return replace(
        current,
        title=forms.text("title"),
        greeting=forms.text("greeting"),
        fallback=forms.text("fallback"),
        contact=forms.text("contact"),
        color=forms.text("color"),
        time_zone=forms.text("time_zone"),
        show_breakdown="show_breakdown" in request.form,
        log_days=current.log_days if days is None else days,
        tuning=Tuning(
            profile=cast(Profile, forms.text("profile")),  # BotSettings checks it
            answer_threshold=forms.optional("answer_threshold", float, _THRESHOLD_ADVICE),
            suggest_threshold=forms.optional("suggest_threshold", float, _THRESHOLD_ADVICE),
            synonyms=tuple(map(_synonyms, forms.lines("synonyms"))),
            antonyms=tuple(map(_antonyms, forms.lines("antonyms"))),
            terms=tuple(term for line in forms.lines("terms") for term in _words(line)),
        ),
    )


def _words(line: str) -> tuple[str, ...]:
    """Split at punctuation, tabs or spaces. A space between Latin words stays, as in "Apple Pay"."""
    pieces = re.split(r"[,，、;；|\t\u3000]|(?<![A-Za-z0-9]) | (?![A-Za-z0-9])", line)
    return tuple(dict.fromkeys(filter(None, pieces)))


def _synonyms(line: str) -> tuple[str, ...]:
    if len(words := _words(line)) < 2:
        raise InvalidError(f"同义词“{line}”这一行只有一个词。每行至少写两个，用顿号或逗号隔开。")
    return words


def _antonyms(line: str) -> tuple[str, str]:
    if len(words := _words(line)) != 2:
        raise InvalidError(f"反义词“{line}”这一行不是两个词。每行写一对，用顿号或逗号隔开。")
    return words[0], words[1]
