"""Logging in and out, and the guard in front of every other page."""

from urllib.parse import quote

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from qa_bot.faq import MAX_BYTES
from qa_bot.web.context import service
from qa_bot.web.rate_limits import limit_to

MAX_REQUEST_BYTES = MAX_BYTES + 2**20  # the largest file, and the form around it

blueprint = Blueprint("login", __name__)


def install(admin: Blueprint) -> None:
    """Guard the blueprint's pages."""
    # Not before_request: this must run before the CSRF check reads the body.
    admin.url_value_preprocessor(_guard)
    admin.after_request(_keep_private)


def _guard(endpoint: str | None, _values: object) -> None:
    if endpoint in ("admin.login.index", "admin.login.enter"):
        return
    if session.get("login") != service().store.login.stamp():
        wanted = request.script_root + request.full_path.removesuffix("?") if request.method == "GET" else None
        abort(redirect(url_for("admin.login.index", next=wanted)))
    request.max_content_length = request.max_form_memory_size = MAX_REQUEST_BYTES


def _keep_private(response: Response) -> Response:
    response.cache_control.no_store = True
    return response


def begin_session() -> None:
    """Log this browser in, until the password next changes."""
    session.clear()
    session["login"] = service().store.login.stamp()


@blueprint.get("/login")
def index() -> str:
    return render_template("admin/login.html")


@blueprint.post("/login")
def enter() -> ResponseReturnValue:
    limit_to(service().settings.login_limit)
    if not service().store.login.accepts(request.form["password"]):
        flash("密码不对，请重新输入。", "error")
        return index(), 401
    begin_session()
    home = url_for("admin.bots.home")
    wanted = quote(request.args.get("next", ""), safe="/?=&%+")
    return redirect(wanted if wanted.startswith(home) else home)


@blueprint.post("/logout")
def leave() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for(".index"))
