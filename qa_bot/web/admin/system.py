"""The password, and how the installation stands."""

from importlib.metadata import version

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from qa_bot.errors import UserError
from qa_bot.store.errors import InvalidError
from qa_bot.web.admin.login import begin_session
from qa_bot.web.context import service
from qa_bot.web.error_pages import report
from qa_bot.web.rate_limits import limit_to

blueprint = Blueprint("system", __name__)


@blueprint.get("/system")
def index() -> str:
    lexicon = service().similarity.lexicon
    return render_template(
        "admin/system.html",
        version=version("qa-bot"),
        settings=service().settings,
        lexicon=lexicon,
        redis=lexicon.redis_counts(),
    )


@blueprint.post("/system")
def change_password() -> ResponseReturnValue:
    limit_to(service().settings.login_limit)
    try:
        _check(request.form["current"], request.form["new"], request.form["again"])
        service().store.login.set_password(request.form["new"])
    except UserError as error:
        status = report(error)
        return index(), status
    begin_session()
    flash("密码已修改。其他浏览器上的登录都已退出。")
    return redirect(url_for(".index"))


def _check(current: str, new: str, again: str) -> None:
    if service().settings.admin_password is not None:
        raise InvalidError("密码由环境变量 QA_BOT_ADMIN_PASSWORD 指定，请让部署的同事在那里修改。")
    if not service().store.login.accepts(current):
        raise InvalidError("当前密码不对，请重新输入。")
    if new != again:
        raise InvalidError("两次输入的新密码不一样，请重新输入。")
