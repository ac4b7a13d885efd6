"""What an owner or a visitor sees when a request is refused. The API has errors of its own."""

from flask import Flask, flash, render_template
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from qa_bot.errors import UserError
from qa_bot.faq import MAX_BYTES

_MESSAGES = {
    400: "提交的内容不完整。请返回上一页，刷新后重试。",
    404: "没有这个页面。请检查网址有没有写错。",
    405: "这个网址不能直接打开。请返回上一页，刷新后重试。",
    413: f"文件超过了 {MAX_BYTES // 2**20} MB 的上限。请把它拆成几个文件，分别导入。",
    429: "尝试的次数太多了，请过几分钟再试。",
}


def register(app: Flask) -> None:
    """Answer errors with a page in Chinese."""
    app.register_error_handler(UserError, _user_error)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(HTTPException, _http_error)


def report(error: UserError) -> int:
    """Put the message on the page about to be shown, and return that page's status."""
    flash(str(error), "error")
    return _status(error)


def _status(error: UserError) -> int:
    return getattr(error, "status", 422)


def _user_error(error: UserError) -> tuple[str, int]:
    return _page(str(error), _status(error))


def _stale_form(_error: CSRFError) -> tuple[str, int]:
    return _page("这个页面已经过期。请返回上一页，复制好已填写的内容，刷新后重试。", 400)


def _http_error(error: HTTPException) -> tuple[str, int, list[tuple[str, str]]]:
    status = error.code or 500
    unexpected = f"服务器返回了错误 {status}。请重试；如果还是不行，请让部署的同事查看日志。"
    return *_page(_MESSAGES.get(status, unexpected), status), error.get_headers()


def _page(message: str, status: int) -> tuple[str, int]:
    return render_template("error.html", message=message, status=status), status
