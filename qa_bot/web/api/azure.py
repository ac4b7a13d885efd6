"""Azure QnA Maker's generateAnswer, for its clients. The knowledge base's id is the bot's name."""

from collections.abc import Callable
from typing import Any

from flask import Response
from marshmallow import EXCLUDE, Schema, ValidationError, fields, pre_load, validate, validates_schema

from qa_bot.faq.entry import Entry
from qa_bot.ranking.question import MAX_TOP
from qa_bot.store.errors import NotFoundError
from qa_bot.web.api.access import keyed_blueprint
from qa_bot.web.api.fields import about, question
from qa_bot.web.api.scoring import scored_entries
from qa_bot.web.api.wire import respond
from qa_bot.web.context import service

NO_MATCH = {
    "questions": [],
    "answer": "No good match found in KB.",
    "score": 0.0,
    "id": -1,
    "source": None,
    "metadata": [],
}

blueprint = keyed_blueprint("azure", "/qnamaker", "For clients of Azure QnA Maker, with one of the bot's keys.")


class _LenientSchema(Schema):
    """Azure takes keys in any case, numbers as text, null or "" for what is not given, and keys that we do not use."""

    class Meta:
        unknown = EXCLUDE

    @pre_load
    def _tidy(self, data: object, **_: object) -> object:
        if not isinstance(data, dict):
            return data
        keys = {(field.data_key or name).lower(): field.data_key or name for name, field in self.fields.items()}
        return {keys.get(key.lower(), key): value for key, value in data.items() if value not in (None, "")}


class AzureMetadataSchema(_LenientSchema):
    name = fields.String(required=True, metadata=about("Entries have only `category`."))
    value = fields.String(required=True)


class AzureQuerySchema(_LenientSchema):
    question = question()
    qna_id = fields.Integer(data_key="qnaId", metadata=about("Returns this entry, whatever the question."))
    top = fields.Integer(load_default=1, validate=validate.Range(min=1), metadata=about(f"Capped at {MAX_TOP}."))
    threshold = fields.Float(
        data_key="scoreThreshold",
        load_default=0,
        validate=validate.Range(0, 100),
        metadata=about("0 stands for the bot's own threshold for a suggestion."),
    )
    filters = fields.List(fields.Nested(AzureMetadataSchema), data_key="strictFilters", load_default=list)
    operation = fields.String(
        data_key="strictFiltersCompoundOperationType", load_default="AND", metadata=about("AND or OR.")
    )
    is_test = fields.Boolean(data_key="isTest", load_default=False, metadata=about("`true` keeps it out of the log."))

    @validates_schema
    def _needs_a_subject(self, data: dict[str, Any], **_: object) -> None:
        if "question" not in data and not data.get("qna_id"):
            raise ValidationError("Give a question or a qnaId.", "question")


class AzureAnswerSchema(Schema):
    questions = fields.List(fields.String(), required=True)
    answer = fields.String(required=True)
    score = fields.Float(required=True, metadata=about("From 0 to 100."))
    id = fields.Integer(required=True, metadata=about("-1 in the one answer that stands for no match."))
    source = fields.String(required=True, allow_none=True)
    metadata = fields.List(fields.Nested(AzureMetadataSchema), required=True)
    context = fields.Dict(metadata=about("Its prompts are the related entries."))


class AzureAnswersSchema(Schema):
    answers = fields.List(fields.Nested(AzureAnswerSchema), required=True, metadata=about("Best first."))
    debug_info = fields.Raw(data_key="debugInfo", allow_none=True)
    active_learning = fields.Boolean(data_key="activeLearningEnabled")


@blueprint.post("/v5.0-preview.1/knowledgebases/<bot>/generateAnswer")
@blueprint.post("/knowledgebases/<bot>/generateAnswer")
@blueprint.arguments(AzureQuerySchema(), example={"question": "怎么退款", "top": 3})
@blueprint.response(200, AzureAnswersSchema)
def generate_answer(query: dict[str, Any], bot: str) -> Response:
    """Ask as QnA Maker is asked

    The key may also be sent as `Authorization: EndpointKey KEY` or as `Ocp-Apim-Subscription-Key: KEY`.
    """
    scored = _by_id(bot, str(query["qna_id"])) if query.get("qna_id") else _by_question(bot, query)
    answers = [_answer(bot, entry, score) for entry, score in scored] or [NO_MATCH]
    return respond({"answers": answers, "debugInfo": None, "activeLearningEnabled": False})


def _by_id(bot: str, id: str) -> list[tuple[Entry, float]]:
    try:
        return [(service().entry(bot, id), 1.0)]
    except NotFoundError:
        return []


def _by_question(bot: str, query: dict[str, Any]) -> list[tuple[Entry, float]]:
    only = _filter(query["filters"], query["operation"]) if query["filters"] else None
    reply = service().ask(bot, query["question"], min(query["top"], MAX_TOP), explain=False, only=only)
    if not query["is_test"]:
        service().journal.asked(bot, query["question"], reply)
    return scored_entries(bot, reply, query["threshold"] / 100)


def _filter(filters: list[dict[str, str]], operation: str) -> Callable[[Entry], bool]:
    wanted = {(pair["name"].lower(), pair["value"].lower()) for pair in filters}
    satisfiable = operation.upper() == "OR" or len(wanted) == 1  # an entry has one category, and no other metadata
    return lambda entry: satisfiable and ("category", entry.category.lower()) in wanted


def _answer(bot: str, entry: Entry, score: float) -> dict[str, Any]:
    prompts = [
        {"displayOrder": order, "qnaId": int(related.id), "qna": None, "displayText": related.question}
        for order, related in enumerate(service().related(bot, entry))
    ]
    return {
        "questions": entry.wordings,
        "answer": entry.answer,
        "score": round(score * 100, 2),
        "id": int(entry.id),
        "source": "Editorial",
        "metadata": [{"name": "category", "value": entry.category}] if entry.category else [],
        "context": {"isContextOnly": False, "prompts": prompts},
    }
