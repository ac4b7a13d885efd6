"""The public routes: all that a chat needs."""

from collections.abc import Iterable
from typing import Any

from flask import Response

from qa_bot.faq.entry import Entry
from qa_bot.store.bot_settings import BotSettings
from qa_bot.web.api import visiting_schemas as schemas
from qa_bot.web.api.access import public_blueprint
from qa_bot.web.api.small_talk import small_talk
from qa_bot.web.api.wire import respond
from qa_bot.web.context import service
from qa_bot.web.images import answer_html

blueprint = public_blueprint("public", "/api/v1/bots/<bot>", "Open to anyone, within the rate limit.")


@blueprint.post("/ask")
@blueprint.arguments(schemas.AskSchema(), as_kwargs=True)  # given a class, webargs would build it for each request
@blueprint.response(200, schemas.ChatReplySchema)
def ask(bot: str, question: str, top: int, explain: bool) -> Response:
    """Ask a question

    The status is `answer` if the bot is sure, `suggest` if the visitor should choose among the candidates,
    and `none` if nothing fits. The question goes into the owner's log.
    """
    reply = service().ask(bot, question, top, explain, public=True)
    data = reply.as_dict()
    data.update(answer_html=None, related=[], small_talk=small_talk(question), ask_id=None)
    if reply.status == "answer":
        data |= _presentation(bot, reply.candidates[0].entry)
    if reply.status == "answer" or not data["small_talk"]:  # 你好 is no miss for the owner to mend
        data["ask_id"] = service().journal.asked(bot, question, reply)
    return respond(data)


@blueprint.get("/complete")
@blueprint.arguments(schemas.CompleteSchema(), location="query", as_kwargs=True)
@blueprint.response(200, schemas.CompletionsSchema)
def complete(bot: str, q: str, limit: int) -> Response:
    """Complete a half-typed question"""
    return respond({"entries": _links(service().complete(bot, q, limit))})


@blueprint.get("/entries/<id>")
@blueprint.response(200, schemas.AnswerSchema)
def entry(bot: str, id: str) -> Response:
    """Fetch an entry

    An entry that is off or out of date is not found.
    """
    found = service().entry(bot, id)
    return respond({"id": found.id, "question": found.question, "answer": found.answer} | _presentation(bot, found))


@blueprint.post("/feedback")
@blueprint.arguments(schemas.FeedbackSchema, as_kwargs=True)
@blueprint.response(204)
def feedback(bot: str, **reaction: Any) -> Response:
    """Report what the visitor did with a reply

    Feedback goes to the owner's inbox and dashboard. It never changes an answer by itself.
    """
    service().journal.reacted(service().bot(bot).name, **reaction)
    return Response(status=204)


@blueprint.get("")
@blueprint.response(200, schemas.ProfileSchema)
def describe(bot: str) -> Response:
    """Fetch what a chat opens with"""
    return respond(profile(bot, service().bot(bot).settings))


def profile(bot: str, settings: BotSettings) -> dict[str, Any]:
    """Return the bot's own texts and its most asked entries."""
    return {
        "title": settings.title,
        "greeting_html": answer_html(settings.greeting),
        "fallback_html": answer_html(settings.fallback),
        "contact_html": answer_html(settings.contact),
        "popular": _links(service().popular(bot)),
        "show_breakdown": settings.show_breakdown,
    }


def _presentation(bot: str, entry: Entry) -> dict[str, Any]:
    return {"answer_html": answer_html(entry.answer), "related": _links(service().related(bot, entry))}


def _links(entries: Iterable[Entry]) -> list[dict[str, str]]:
    return [{"id": entry.id, "question": entry.question} for entry in entries]
