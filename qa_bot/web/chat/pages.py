"""The chat page, the widget's script, and what the widget asks before it shows itself."""

from dataclasses import dataclass
from typing import Self

from flask import Blueprint, Response, abort, current_app, make_response, render_template, request, url_for

from qa_bot.ranking.question import MAX_QUESTION_LENGTH
from qa_bot.store.bot_settings import BotSettings
from qa_bot.store.errors import NotFoundError
from qa_bot.web.api.visiting import profile
from qa_bot.web.api.wire import respond
from qa_bot.web.chat import colors
from qa_bot.web.chat.wording import TEXT, in_english
from qa_bot.web.context import service
from qa_bot.web.security import content_policy

blueprint = Blueprint("chat", __name__)


@dataclass(frozen=True, slots=True)
class Look:
    """A bot as this request's query string wants it shown."""

    settings: BotSettings
    lang: str
    title: str
    color: str
    theme: str

    @classmethod
    def of(cls, bot: str) -> Self:
        query, own = request.args, service().bot(bot).settings
        lang = "en" if query.get("lang", "").lower().startswith("en") else "zh"
        settings = in_english(own) if lang == "en" else own
        color = colors.parse_color(query.get("color", "")) or settings.color
        theme = query["theme"] if query.get("theme") in ("light", "dark") else "auto"
        return cls(settings, lang, query.get("title", "")[:40] or settings.title, color, theme)


@blueprint.get("/")
def home() -> Response:
    return page("default")


@blueprint.get("/chat/<bot>")
def page(bot: str) -> Response:
    look = Look.of(bot)
    config = {
        "api": url_for("public.describe", bot=bot),
        "bot": profile(bot, look.settings),
        "text": TEXT[look.lang],
        "lang": look.lang,
        "maxQuestionLength": MAX_QUESTION_LENGTH,
    }
    embedded = "embedded" in request.args
    html = render_template("chat/page.html", look=look, text=TEXT[look.lang], config_data=config, embedded=embedded)
    policy = content_policy(frame_ancestors=look.settings.allowed_origins)
    return make_response(html, {"Content-Security-Policy": policy, "Cache-Control": "no-cache"})


@blueprint.get("/chat-colors/<digits>.css")
def palette(digits: str) -> Response:
    """A file of its own, because the pages' policy allows no inline style."""
    color = colors.parse_color(f"#{digits}") or abort(404)
    return Response(colors.stylesheet(color), mimetype="text/css", headers={"Cache-Control": "max-age=86400"})


@blueprint.get("/widget.js")
def widget() -> Response:
    return current_app.send_static_file("chat/widget.js")


@blueprint.get("/chat/<bot>/launcher")
def launcher(bot: str) -> Response:
    """Any site may read this, so that the widget can say what is wrong. The page's policy is what forbids framing."""
    try:
        data = _launcher(bot)
    except NotFoundError:
        data = {"allowed": False, "problems": [f'There is no bot named "{bot}". Copy data-bot from the admin.']}
    response = respond(data)
    response.headers.update({"Access-Control-Allow-Origin": "*", "Cache-Control": "no-store"})
    return response


def _launcher(bot: str) -> dict[str, object]:
    look, origin = Look.of(bot), request.origin  # None from a page on the bot's own origin
    if origin == "null":
        return {"allowed": False, "problems": ["The widget needs a page served over http or https, not a file."]}
    if origin and origin not in look.settings.allowed_origins:
        admin = f"{request.url_root}admin"
        problem = f'{origin} may not show the bot "{bot}". At {admin}, open 嵌入网站 and add this address: {origin}'
        return {"allowed": False, "problems": [problem]}
    misspelt = "color" in request.args and not colors.parse_color(request.args["color"])
    return {
        "allowed": True,
        "problems": ["data-color must be a hexadecimal colour, such as #2563eb."] if misspelt else [],
        "title": look.title,
        "color": look.color,
        "ink": colors.ink(look.color),
        **{name: TEXT[look.lang][name] for name in ("locale", "open", "close")},
    }
