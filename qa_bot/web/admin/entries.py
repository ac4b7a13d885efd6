"""The list of entries: search, filters and bulk actions."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from qa_bot.store.errors import ConflictError
from qa_bot.web.admin import forms
from qa_bot.web.context import service

STATES = {"": "全部状态", "enabled": "已启用", "disabled": "已停用", "expired": "不在有效期", "flagged": "答案待确认"}

blueprint = Blueprint("entries", __name__)


@blueprint.app_template_global()
def list_place() -> dict[str, Any]:
    """Return the list's filters and page, which links carry along so that the owner comes back to the same place."""
    return {name: value for name in ("q", "category", "state", "page") if (value := request.args.get(name))}


def back_to_list() -> ResponseReturnValue:
    """Send the owner to where they left the list."""
    return redirect(url_for("admin.entries.index", **list_place()))


def _filters() -> dict[str, Any]:
    place = list_place()
    return {
        "text": place.get("q", "").strip(),
        "category": place["category"].strip() if "category" in place else None,  # a space means "uncategorised"
        "state": place["state"] if place.get("state") in STATES else None,
    }


@blueprint.get("/entries")
def index() -> str:
    entries = service().store.entries
    return render_template(
        "admin/entries.html",
        page=entries.search(g.bot.name, **_filters(), page=forms.page_number()),
        categories=entries.categories(g.bot.name),
        states=STATES,
        today=g.bot.settings.today(),
    )


@blueprint.post("/entries")
def act() -> ResponseReturnValue:
    entries, bot, ids = service().store.entries, g.bot.name, _selected_ids()
    match request.form["action"]:
        case "delete":
            flash(f"已删除 {entries.delete(bot, ids):,} 条问答。删错了，可以到“历史版本”里恢复。")
        case "enable" | "disable" as action:
            verb = "启用" if action == "enable" else "停用"
            count = entries.change(bot, ids, lambda entry: replace(entry, enabled=action == "enable"), f"批量{verb}")
            flash(f"已{verb} {count:,} 条问答。")
        case "categorise" if not forms.text("new_category"):
            flash("还没有填写新的分类，所以什么都没有改。", "error")
        case "categorise":
            category = forms.text("new_category")
            count = entries.change(bot, ids, lambda entry: replace(entry, category=category), "批量修改分类")
            flash(f"已修改 {count:,} 条问答的分类。")
        case _:
            abort(400)
    return back_to_list()


def _selected_ids() -> list[str]:
    if "every" not in request.form:
        return request.form.getlist("id")
    ids = service().store.entries.matching_ids(g.bot.name, **_filters())
    if len(ids) != request.form.get("every", type=int):
        raise ConflictError("符合条件的问答刚刚有了增减，所以什么都没有改。请返回列表，刷新后重新选择。")
    return ids
