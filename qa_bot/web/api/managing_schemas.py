"""What the routes behind a key take and give."""

from typing import Any, get_args

from flask_smorest.fields import Upload
from marshmallow import Schema, fields, post_load, validate

from qa_bot.ranking.tuning import Profile
from qa_bot.store.searching import State
from qa_bot.web.api.fields import about, question, top
from qa_bot.web.api.visiting_schemas import ReplySchema

MAX_BATCH = 500


def _texts(description: str) -> fields.List[str]:
    return fields.List(fields.String(), metadata=about(description))


class BatchSchema(Schema):
    questions = fields.List(question(), required=True, validate=validate.Length(1, MAX_BATCH))
    top = top()
    explain = fields.Boolean(load_default=False, metadata=about("`true` adds each candidate's breakdown."))
    profile = fields.String(validate=validate.OneOf(get_args(Profile)), metadata=about("The bot's own if left out."))


class RepliesSchema(Schema):
    replies = fields.List(fields.Nested(ReplySchema), required=True, metadata=about("In the order of the questions."))


class _ContentSchema(Schema):
    question = fields.String(metadata=about("The standard question."))
    answer = fields.String(metadata=about("Markdown."))
    similar = _texts("Other wordings with the same answer.")
    counter_examples = _texts("Wordings that must not get this entry.")
    other_answers = _texts("Answers that a file also gave this question.")
    related = _texts("Ids of the entries to offer after this answer.")
    category = fields.String()
    enabled = fields.Boolean()
    valid_from = fields.Date(allow_none=True, metadata=about("The first day, in the bot's time zone."))
    valid_until = fields.Date(allow_none=True, metadata=about("The last day."))

    @post_load
    def _freeze(self, data: dict[str, Any], **_: object) -> dict[str, Any]:
        return {name: tuple(value) if isinstance(value, list) else value for name, value in data.items()}


class NewEntrySchema(_ContentSchema):
    question = fields.String(required=True, metadata=about("The standard question.", examples=["有停车位吗"]))
    answer = fields.String(required=True, metadata=about("Markdown.", examples=["有，在**地下二层**。"]))


class EntryChangeSchema(_ContentSchema):
    id = fields.String(metadata=about("Ignored, so that an entry can be sent back as it was read."))
    revision = fields.Integer(strict=True, metadata=about("If given, the change is refused unless it is current."))


class EntrySchema(NewEntrySchema):
    id = fields.String(required=True)
    revision = fields.Integer(required=True, metadata=about("The version of the FAQ that last changed the entry."))


class SearchSchema(Schema):
    text = fields.String(metadata=about("Words to find in the wordings or the answer."))
    category = fields.String()
    state = fields.String(validate=validate.OneOf(get_args(State)))
    page = fields.Integer(load_default=1, validate=validate.Range(min=1))
    per_page = fields.Integer(load_default=50, validate=validate.Range(1, 1000))


class EntryPageSchema(Schema):
    entries = fields.List(fields.Nested(EntrySchema), required=True, metadata=about("Empty past the last page."))
    total = fields.Integer(required=True)
    pages = fields.Integer(required=True)


class FileSchema(Schema):
    file = Upload(required=True, metadata=about("A FAQ in any format that the admin accepts."))


class ImportSchema(Schema):
    replace = fields.Boolean(load_default=False, metadata=about("`true` also removes the entries that the file lacks."))
    dry_run = fields.Boolean(load_default=False, metadata=about("`true` reports the outcome and changes nothing."))


class ImportedSchema(Schema):
    entries = fields.Integer(required=True, metadata=about("Read from the file."))
    added = fields.Integer(required=True)
    changed = fields.Integer(required=True)
    removed = fields.Integer(required=True)
    unchanged = fields.Integer(required=True)
    total = fields.Integer(required=True, metadata=about("In the FAQ afterwards."))
    notes = fields.List(fields.Dict(), required=True, metadata=about("Rows imported with a remark."))
    skipped = fields.List(fields.Dict(), required=True, metadata=about("Rows left out, with place and reason."))


class ExportSchema(Schema):
    format = fields.String(load_default="jsonl", validate=validate.OneOf(["jsonl", "xlsx"]))
