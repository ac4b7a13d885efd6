"""The form for one entry, with its preview, images and search for related entries."""

from dataclasses import replace
from datetime import date

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from qa_bot.errors import UserError
from qa_bot.faq import Entry
from qa_bot.store.errors import ConflictError, NotFoundError
from qa_bot.web.admin import forms
from qa_bot.web.admin.current_bot import when_live
from qa_bot.web.admin.entries import back_to_list, list_place
from qa_bot.web.context import service
from qa_bot.web.error_pages import report
from qa_bot.web.images import answer_html, image_markdown

_DATE_ADVICE = "有效期不是一个日期。请按 2030-01-31 的格式填写，或者留空。"

blueprint = Blueprint("editor", __name__)


@blueprint.get("/entries/new")
def new() -> str:
    asked = request.args
    return draft_page(Entry("", asked.get("question", ""), "", category=asked.get("category", "").strip()))


@blueprint.post("/entries/new")
def add() -> ResponseReturnValue:
    try:
        service().store.entries.add(g.bot.name, _typed_entry(""))
    except UserError as error:
        return _refused(error)
    flash(f"已添加，{when_live()}。" if "enabled" in request.form else "已添加，目前是停用状态。")
    return redirect(url_for(".new", **list_place())) if "another" in request.form else back_to_list()


@blueprint.get("/entries/<entry_id>")
def edit(entry_id: str) -> str:
    stored = service().store.entries.get(g.bot.name, entry_id)
    return _page(_form_of(stored.entry), entry_id, stored.revision)


@blueprint.post("/entries/<entry_id>")
def save(entry_id: str) -> ResponseReturnValue:
    try:
        service().store.entries.update(g.bot.name, _typed_entry(entry_id), forms.revision())
    except NotFoundError:
        return _refused(
            NotFoundError("您编辑的时候，这条问答被别人删除了。您填写的内容还在：再点保存，会把它重新添加。")
        )
    except UserError as error:
        return _refused(error, entry_id)
    flash(f"已保存，{when_live()}。")
    return back_to_list()


@blueprint.post("/entries/preview")
def preview() -> str:
    return answer_html(forms.text("answer"))


@blueprint.post("/entries/images")
def add_image() -> str:
    return image_markdown(service().store.images.add(request.files["image"].read()))


@blueprint.get("/entries/choices")
def choices() -> str:
    text, taken = request.args.get("q", "").strip(), request.args.getlist("without")
    if not text:
        return ""
    found = service().store.entries.search(g.bot.name, text, per_page=8 + len(taken)).items
    return render_template("admin/entry_choices.html", found=[it.entry for it in found if it.entry.id not in taken])


def draft_page(draft: Entry) -> str:
    """Return the form for a new entry, filled in."""
    return _page(_form_of(draft))


def _refused(error: UserError, entry_id: str = "") -> tuple[str, int]:
    """Show the form again as it was typed. If someone else saved first, show their state too, and move past it."""
    if isinstance(error, ConflictError) and entry_id:
        stored = service().store.entries.get(g.bot.name, entry_id)
        if stored.revision != forms.revision():
            return _page(request.form, entry_id, stored.revision, (stored.entry, _typed_entry(entry_id))), error.status
    status = report(error)
    return _page(request.form, entry_id, forms.revision()), status


def _page(
    form: MultiDict[str, str], entry_id: str = "", revision: int = 0, clash: tuple[Entry, Entry] | None = None
) -> str:
    entries = service().store.entries
    return render_template(
        "admin/editor.html",
        form=form,
        entry_id=entry_id,
        revision=revision,
        clash=clash,
        related=entries.many(g.bot.name, form.getlist("related")),
        categories=entries.categories(g.bot.name),
    )


def _form_of(entry: Entry) -> MultiDict[str, str]:
    fields: dict[str, str | tuple[str, ...]] = {
        "question": entry.question,
        "answer": entry.answer,
        "similar": "\n".join(entry.similar),
        "counter_examples": "\n".join(entry.counter_examples),
        "other_answers": entry.other_answers,
        "category": entry.category,
        "related": entry.related,
        "enabled": "on" if entry.enabled else (),
        "valid_from": str(entry.valid_from or ""),
        "valid_until": str(entry.valid_until or ""),
    }
    return MultiDict(fields)


def _typed_entry(entry_id: str) -> Entry:
    entry = Entry(
        entry_id,
        forms.text("question"),
        forms.text("answer"),
        similar=forms.lines("similar"),
        counter_examples=forms.lines("counter_examples"),
        other_answers=tuple(map(forms.tidy, request.form.getlist("other_answers"))),
        category=forms.text("category"),
        related=tuple(request.form.getlist("related")),
        enabled="enabled" in request.form,
        valid_from=forms.optional("valid_from", date.fromisoformat, _DATE_ADVICE),
        valid_until=forms.optional("valid_until", date.fromisoformat, _DATE_ADVICE),
    )
    return _settled(entry, request.form.get("keep", ""))


def _settled(entry: Entry, keep: str) -> Entry:
    """Apply the owner's choice among several answers: one by its number, "all", or none yet."""
    answers = (entry.answer, *entry.other_answers)
    options = {str(number): answer for number, answer in enumerate(answers)} | {"all": "\n\n".join(answers)}
    return replace(entry, answer=options[keep], other_answers=()) if keep in options else entry
