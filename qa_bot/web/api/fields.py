"""Schema fields that several routes share."""

from typing import Any

from marshmallow import ValidationError, fields, validate

from qa_bot.ranking.question import MAX_QUESTION_LENGTH, MAX_TOP, QuestionError, check_question


def about(description: str, **more: object) -> dict[str, Any]:
    """Return a field's notes for the OpenAPI document."""
    return {"description": description, **more}


def question(**options: Any) -> fields.String:
    """Return a field for a visitor's question."""
    notes = about("The visitor's own words.", minLength=1, maxLength=MAX_QUESTION_LENGTH, examples=["怎么退款"])
    return fields.String(validate=_check_question, metadata=notes, **options)


def top() -> fields.Integer:
    """Return a field for the number of candidates."""
    notes = about("How many candidates to return, at most.")
    return fields.Integer(load_default=3, strict=True, validate=validate.Range(1, MAX_TOP), metadata=notes)


def _check_question(text: str) -> None:
    try:
        check_question(text)
    except QuestionError as error:
        raise ValidationError(str(error)) from None
