"""Upload, preview, import with progress, and export."""

from io import BytesIO
from typing import Any, Literal

from flask import Blueprint, Response, g, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from qa_bot.faq import FIELDS, FaqError
from qa_bot.service import checks
from qa_bot.store.errors import InvalidError, NotFoundError
from qa_bot.store.uploads import Upload
from qa_bot.web.admin.import_details import details_workbook
from qa_bot.web.context import service
from qa_bot.web.error_pages import report

_COLUMN = "column:"  # starts the name of each menu that says what a column is for

blueprint = Blueprint("imports", __name__)


@blueprint.get("/import")
def index() -> str:
    return render_template("admin/import.html")


@blueprint.post("/import")
def upload() -> ResponseReturnValue:
    file = request.files["file"]
    if not file.filename:
        raise InvalidError("还没有选择文件。请返回上一页，选择要导入的文件。")
    token = service().store.uploads.add(g.bot.name, file.filename, file.read())
    return redirect(url_for(".preview", token=token))


# A wide table's choices would not fit in an address, so they are posted. Nothing changes.
@blueprint.route("/import/<token>", methods=["GET", "POST"])
def preview(token: str) -> tuple[str, int]:
    file, choices = _upload(token), _choices()
    try:
        result = service().imports.preview(g.bot.name, file.data, file.name, **choices)
        columns, status = result.reading.columns, 200
    except FaqError as error:
        result, columns, status = None, error.columns, report(error)
    page = render_template(
        "admin/import_preview.html",
        upload=file,
        preview=result,
        replay=result and checks.replayed(service(), g.bot.name, result.entries),
        columns={_COLUMN + column.key: column for column in columns},
        replace=choices["replace"],
        fields=FIELDS,
    )
    return page, status


@blueprint.post("/import/<token>/details")
def details(token: str) -> Response:
    """Send the preview's lists in full: the page shows only the start of a long one."""
    file = _upload(token)
    result = service().imports.preview(g.bot.name, file.data, file.name, **_choices())
    return _download(details_workbook(result), "导入明细.xlsx")


@blueprint.post("/import/<token>/start")
def start(token: str) -> ResponseReturnValue:
    previewed = request.form.get("version", -1, type=int)
    service().imports.start(_upload(token).token, **_choices(), expected_version=previewed)
    return redirect(url_for(".progress", token=token))


@blueprint.get("/import/<token>/progress")
def progress(token: str) -> ResponseReturnValue:
    state = service().store.uploads.progress(token)
    if state.stage == "waiting":
        return redirect(url_for(".preview", token=token))
    flagged = state.stage == "done" and service().store.entries.search(g.bot.name, state="flagged", per_page=1).total
    page = render_template("admin/import_progress.html", token=token, progress=state, flagged=flagged)
    return page if state.stage in ("done", "failed") else (page, {"Refresh": "1"})


@blueprint.get("/export.<any(xlsx, jsonl):kind>")
def export(kind: Literal["xlsx", "jsonl"]) -> Response:
    return _download(service().export(g.bot.name, kind), f"{g.bot.name}-{g.bot.settings.today()}.{kind}")


def _upload(token: str) -> Upload:
    file = service().store.uploads.get(token)
    if file.bot != g.bot.name:
        raise NotFoundError("这个文件是上传给另一个机器人的。请重新上传。")
    return file


def _choices() -> dict[str, Any]:
    columns = {name.removeprefix(_COLUMN): field for name, field in request.form.items() if name.startswith(_COLUMN)}
    return {"columns": columns or None, "replace": request.form.get("mode") == "replace"}


def _download(data: bytes, name: str) -> Response:
    return send_file(BytesIO(data), as_attachment=True, download_name=name)
