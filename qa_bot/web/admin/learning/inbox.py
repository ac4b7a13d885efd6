"""Missed questions in groups, and the buttons that deal with a group."""

import re

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from qa_bot.faq import Entry
from qa_bot.service import inbox
from qa_bot.web.admin import editor, forms
from qa_bot.web.admin.current_bot import when_live
from qa_bot.web.context import service

OFFERED = 30

blueprint = Blueprint("inbox", __name__)


@blueprint.get("/inbox")
def index() -> str:
    return render_template(
        "admin/learning/inbox.html",
        opened=inbox.open_inbox(service(), g.bot.name, forms.page_number()),
        dismissed=len(service().store.dismissals.all(g.bot.name, "inbox")),
    )


@blueprint.post("/inbox/similar")
def add_similar() -> ResponseReturnValue:
    count = inbox.add_similar(service(), g.bot.name, _keys("key"), request.form["entry"])
    return _back(f"已添加 {count} 个相似问，{when_live()}。加错了可以在历史版本里撤销。")


@blueprint.post("/inbox/counter-examples")
def add_counter_examples() -> ResponseReturnValue:
    count = inbox.add_counter_examples(service(), g.bot.name, _keys("key"), request.form["entry"])
    return _back(f"已添加 {count} 个反例。还没有答案的问题会留在这里，等您处理。")


@blueprint.post("/inbox/tests")
def add_tests() -> ResponseReturnValue:
    count = inbox.add_tests(service(), g.bot.name, _keys("key"), request.form.get("entry"))
    return _back(f"已把 {count} 个问题加入测试集。")


@blueprint.post("/inbox/new")
def new_entry() -> str:
    """Open the editor on the ticked questions. They leave the inbox once the saved entry answers them."""
    first, *others = inbox.wordings(service(), g.bot.name, _keys("key"))
    return editor.draft_page(Entry("", first, "", similar=tuple(others)))


@blueprint.post("/inbox/choose")
def choose() -> str:
    """Offer more of the nearest entries, and a search for any other."""
    keys, search = _keys("key"), request.form.get("q", "").strip()
    questions = inbox.wordings(service(), g.bot.name, keys)
    if search:
        found = service().store.entries.search(g.bot.name, search, per_page=OFFERED).items
        entries = [stored.entry for stored in found]
    else:
        reply = service().ask(g.bot.name, questions[0], top=OFFERED, explain=False)
        entries = [candidate.entry for candidate in reply.candidates]
    return render_template(
        "admin/learning/choose.html", keys=keys, questions=questions, search=search, entries=entries, offered=OFFERED
    )


@blueprint.post("/inbox/dismiss")
def dismiss() -> ResponseReturnValue:
    keys = _keys("key") + _keys("rest")
    service().store.dismissals.add(g.bot.name, "inbox", keys)
    return _back(f"已忽略 {len(keys)} 种问法，它们不会再出现在这里。")


@blueprint.post("/inbox/restore")
def restore() -> ResponseReturnValue:
    service().store.dismissals.clear(g.bot.name, "inbox")
    return _back("忽略过的问题已恢复。")


def _keys(field: str) -> list[str]:
    return re.findall("[0-9a-f]{16}", " ".join(request.form.getlist(field)))


def _back(message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".index", page=request.form.get("page", type=int)))
