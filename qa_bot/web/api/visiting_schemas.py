"""What the public routes take and give."""

from typing import get_args

from marshmallow import Schema, fields, validate

from qa_bot.ranking.question import MAX_QUESTION_LENGTH
from qa_bot.ranking.reply import Status
from qa_bot.store.events import Reaction
from qa_bot.web.api.fields import about, question, top
from qa_bot.web.api.small_talk import TOPICS


def _matching(pattern: str) -> validate.Regexp:
    return validate.Regexp(rf"^{pattern}(?!\n)$")  # in Python, $ alone lets a line break follow


class AskSchema(Schema):
    question = question(required=True)
    top = top()
    explain = fields.Boolean(load_default=True, metadata=about("`false` leaves the breakdown out, which is faster."))


class CompleteSchema(Schema):
    q = fields.String(
        required=True,
        validate=validate.Length(max=MAX_QUESTION_LENGTH),
        metadata=about("What has been typed: characters, pinyin or initials.", examples=["tuikuan"]),
    )
    limit = fields.Integer(load_default=5, validate=validate.Range(1, 20))


class FeedbackSchema(Schema):
    ask_id = fields.String(
        required=True,
        validate=_matching("[0-9a-f]{32}"),
        metadata=about("From the reply that this is about."),
    )
    kind = fields.String(required=True, validate=validate.OneOf(get_args(Reaction)))
    entry_id = fields.String(
        load_default=None,
        validate=_matching("[0-9]{1,9}"),
        metadata=about("The entry that was chosen or rated."),
    )


class LinkSchema(Schema):
    id = fields.String(required=True)
    question = fields.String(required=True, metadata=about("The entry's standard question."))


class CandidateSchema(LinkSchema):
    matched = fields.String(required=True, metadata=about("The stored wording that came closest."))
    answer = fields.String(required=True, metadata=about("Markdown."))
    confidence = fields.Float(required=True, metadata=about("From 0 to 1."))
    breakdown = fields.Dict(
        required=True, allow_none=True, metadata=about("The numbers behind the score; null if not asked for or off.")
    )


class ReplySchema(Schema):
    status = fields.String(required=True, validate=validate.OneOf(get_args(Status)))
    confidence = fields.Float(required=True, metadata=about("The first candidate's, or 0 with none."))
    answer = fields.String(required=True, allow_none=True, metadata=about("Markdown; null unless status is answer."))
    candidates = fields.List(fields.Nested(CandidateSchema), required=True, metadata=about("Best first."))


class ChatReplySchema(ReplySchema):
    answer_html = fields.String(required=True, allow_none=True, metadata=about("The answer as sanitised HTML."))
    related = fields.List(fields.Nested(LinkSchema), required=True, metadata=about("To offer after the answer."))
    small_talk = fields.String(
        required=True, allow_none=True, metadata=about("Set if the message is no question.", enum=[*TOPICS, None])
    )
    ask_id = fields.String(required=True, allow_none=True, metadata=about("For feedback; null for small talk."))


class AnswerSchema(LinkSchema):
    answer = fields.String(required=True, metadata=about("Markdown."))
    answer_html = fields.String(required=True, metadata=about("The answer as sanitised HTML."))
    related = fields.List(fields.Nested(LinkSchema), required=True)


class CompletionsSchema(Schema):
    entries = fields.List(fields.Nested(LinkSchema), required=True, metadata=about("Best first."))


class ProfileSchema(Schema):
    title = fields.String(required=True)
    greeting_html = fields.String(required=True)
    fallback_html = fields.String(required=True, metadata=about("What to say when status is none."))
    contact_html = fields.String(required=True, metadata=about("How to reach a person; may be empty."))
    popular = fields.List(fields.Nested(LinkSchema), required=True, metadata=about("The most asked entries."))
    show_breakdown = fields.Boolean(required=True)
