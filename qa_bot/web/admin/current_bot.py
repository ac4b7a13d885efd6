"""The bot that a page is about. Views find it in `g.bot`, and `url_for` fills its name in."""

from typing import Any

from flask import Blueprint, current_app, g, request, session

from qa_bot.store.errors import NotFoundError
from qa_bot.web.context import service


def install(admin: Blueprint) -> None:
    """Take the bot out of the blueprint's addresses, and put it into its links."""
    admin.url_value_preprocessor(_take_name)
    admin.before_request(_load)
    admin.url_defaults(_add_name)


def when_live() -> str:
    """Return the words that tell the owner when visitors will see a change to the wordings."""
    if service().is_large(g.bot.name):
        return "知识库较大，新增、重新启用或改过问法、反例的问答和新的同义词，要稍等才能搜到（十万条约半分钟）"
    return "立即生效"


def _take_name(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.bot_name = (values or {}).pop("bot", None)


def _load() -> None:
    if request.blueprint == "admin.login":
        return
    g.bots = service().store.bots.all()
    by_name = {bot.name: bot for bot in g.bots}
    if g.bot_name is None:  # a page about no bot keeps the sidebar of the last one visited
        g.bot = by_name.get(session.get("bot", ""), by_name["default"])
    elif g.bot_name in by_name:
        g.bot = by_name[g.bot_name]
        if session.get("bot") != g.bot_name:  # or every response would set the cookie again
            session["bot"] = g.bot_name
    else:
        raise NotFoundError("没有这个机器人，它可能已被删除。")


def _add_name(endpoint: str, values: dict[str, Any]) -> None:
    if "bot" not in values and current_app.url_map.is_endpoint_expecting(endpoint, "bot"):
        values["bot"] = g.bot.name
