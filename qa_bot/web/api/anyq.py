"""Baidu AnyQ's route, for its clients."""

import orjson
from flask import Response
from marshmallow import EXCLUDE, Schema, fields

from qa_bot.web.api.access import public_blueprint
from qa_bot.web.api.fields import about, question
from qa_bot.web.api.scoring import scored_entries
from qa_bot.web.api.wire import respond
from qa_bot.web.context import service

blueprint = public_blueprint("anyq", "", "For clients of Baidu AnyQ. Open to anyone, within the rate limit.")


class AnyqQuestionSchema(Schema):
    question = question(required=True)


class AnyqAnswerSchema(Schema):
    question = fields.String(required=True)
    answer = fields.String(required=True)
    confidence = fields.Float(required=True)
    qa_id = fields.String(required=True)
    json_info = fields.String(required=True, metadata=about("JSON that holds the entry's category, if it has one."))


@blueprint.get("/anyq")
@blueprint.get("/api/v1/bots/<bot>/anyq")
@blueprint.arguments(AnyqQuestionSchema(), location="query", as_kwargs=True)
@blueprint.response(200, AnyqAnswerSchema(many=True))
def ask_by_query(question: str, bot: str = "default") -> Response:
    """Ask as AnyQ is asked, in the query string

    Up to three entries, best first, or `[]` if none is worth suggesting. `/anyq` asks the bot named `default`.
    """
    return _answers(bot, question)


@blueprint.post("/anyq")
@blueprint.post("/api/v1/bots/<bot>/anyq")
@blueprint.arguments(AnyqQuestionSchema(), as_kwargs=True, unknown=EXCLUDE)
@blueprint.response(200, AnyqAnswerSchema(many=True))
def ask_by_body(question: str, bot: str = "default") -> Response:
    """Ask as AnyQ is asked, in the body"""
    return _answers(bot, question)


def _answers(bot: str, question: str) -> Response:
    reply = service().ask(bot, question, explain=False)
    service().journal.asked(bot, question, reply)
    response = respond(
        [
            {
                "question": entry.question,
                "answer": entry.answer,
                "confidence": round(score, 4),
                "qa_id": entry.id,
                "json_info": orjson.dumps({"category": entry.category} if entry.category else {}).decode(),
            }
            for entry, score in scored_entries(bot, reply)
        ]
    )
    response.content_type = "application/json;charset=utf8"
    return response
