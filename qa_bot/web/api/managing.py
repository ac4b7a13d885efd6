"""The routes behind a key: batches, entries, import and export."""

from dataclasses import asdict, replace
from io import BytesIO
from typing import Any, Literal

from flask import Response, request, send_file
from marshmallow import RAISE
from werkzeug.datastructures import FileStorage

from qa_bot.errors import UserError
from qa_bot.faq import MAX_BYTES, Entry
from qa_bot.store.entries import no_such_entry
from qa_bot.store.rows import Stored
from qa_bot.web.api import managing_schemas as schemas
from qa_bot.web.api.access import keyed_blueprint
from qa_bot.web.api.wire import respond
from qa_bot.web.context import service

_FORM_BYTES = 64 * 1024  # what multipart adds around a file

blueprint = keyed_blueprint("manage", "/api/v1/bots/<bot>", "For the holder of one of the bot's keys.")


@blueprint.before_request
def _make_room_for_a_file() -> None:
    request.max_content_length = MAX_BYTES + _FORM_BYTES


@blueprint.post("/ask-batch")
@blueprint.arguments(schemas.BatchSchema, as_kwargs=True)
@blueprint.response(200, schemas.RepliesSchema)
def ask_batch(bot: str, questions: list[str], **options: Any) -> Response:
    """Ask many questions

    They stay out of the owner's log.
    """
    return respond({"replies": [service().ask(bot, question, **options).as_dict() for question in questions]})


@blueprint.get("/faq/entries")
@blueprint.arguments(schemas.SearchSchema, location="query", as_kwargs=True, unknown=RAISE)
@blueprint.response(200, schemas.EntryPageSchema)
def list_entries(bot: str, **search: Any) -> Response:
    """List entries

    Oldest first, with those that are off or out of date.
    """
    found = service().store.entries.search(bot, **search)
    entries = [_as_dict(stored) for stored in found.items] if search["page"] <= found.pages else []
    return respond({"entries": entries, "total": found.total, "pages": found.pages})


@blueprint.post("/faq/entries")
@blueprint.arguments(schemas.NewEntrySchema, as_kwargs=True)
@blueprint.response(201, schemas.EntrySchema)
def add_entry(bot: str, **content: Any) -> Response:
    """Add an entry"""
    return respond(_as_dict(service().store.entries.add(bot, Entry(id="", **content), author="api")), 201)


@blueprint.get("/faq/entries/<id>")
@blueprint.response(200, schemas.EntrySchema)
def read_entry(bot: str, id: str) -> Response:
    """Read all of an entry"""
    return respond(_as_dict(service().store.entries.get(bot, id)))


@blueprint.patch("/faq/entries/<id>")
@blueprint.arguments(schemas.EntryChangeSchema)
@blueprint.response(200, schemas.EntrySchema)
def change_entry(changes: dict[str, Any], bot: str, id: str) -> Response:
    """Change an entry

    Fields that are left out stay as they are.
    """
    entries = service().store.entries
    stored = entries.get(bot, id)
    revision = changes.pop("revision", stored.revision)
    changes.pop("id", None)
    return respond(_as_dict(entries.update(bot, replace(stored.entry, **changes), revision, author="api")))


@blueprint.delete("/faq/entries/<id>")
@blueprint.response(204)
def delete_entry(bot: str, id: str) -> Response:
    """Delete an entry"""
    if not service().store.entries.delete(bot, [id], author="api"):
        raise no_such_entry()
    return Response(status=204)


@blueprint.post("/faq/import")
@blueprint.arguments(schemas.ImportSchema, location="query", as_kwargs=True, unknown=RAISE)
@blueprint.arguments(schemas.FileSchema, location="files", as_kwargs=True)
@blueprint.response(200, schemas.ImportedSchema)
def import_file(bot: str, file: FileStorage, replace: bool, dry_run: bool) -> Response:
    """Import a file

    It is merged into the FAQ as one new version, which the admin can undo.
    """
    if request.form:  # a dry_run that was ignored here would publish the file
        raise UserError("Send only the file in the form. `replace` and `dry_run` belong in the query string.")
    imports, upload = service().imports, (bot, file.read(), file.filename or "")
    if dry_run:
        return respond(imports.preview(*upload, replace=replace).as_dict())
    return respond(imports.apply(*upload, replace=replace, author="api").as_dict())


@blueprint.get("/faq/export")
@blueprint.arguments(schemas.ExportSchema, location="query", as_kwargs=True, unknown=RAISE)
@blueprint.response(200, {"type": "string", "format": "binary"}, content_type="application/octet-stream")
def export_file(bot: str, format: Literal["jsonl", "xlsx"]) -> Response:
    """Export the FAQ"""
    data = BytesIO(service().export(bot, format))
    return send_file(data, "application/octet-stream", as_attachment=True, download_name=f"{bot}.{format}")


def _as_dict(stored: Stored) -> dict[str, Any]:
    return asdict(stored.entry) | {"revision": stored.revision}
