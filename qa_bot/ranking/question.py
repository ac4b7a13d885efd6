"""What counts as a question. Light to import, for the layers that only need the limits."""

from qa_bot.errors import UserError

MAX_QUESTION_LENGTH = 500
MAX_TOP = 50


class QuestionError(UserError):
    """The question is empty or too long."""


def check_question(question: str) -> None:
    if len(question) > MAX_QUESTION_LENGTH:
        raise QuestionError(f"问题有 {len(question)} 个字，最多 {MAX_QUESTION_LENGTH} 个字。请缩短后再问。")
    if not question.strip():
        raise QuestionError("问题是空的。请输入您想问的内容。")
