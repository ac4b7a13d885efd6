"""What the store refuses, each with the HTTP status that says so."""

from qa_bot.errors import UserError


class StoreError(UserError):
    """The store did not do what it was asked, and changed nothing."""

    status: int


class NotFoundError(StoreError):
    """There is no such bot, entry, version, upload or image."""

    status = 404


class ConflictError(StoreError):
    """Someone else changed it first, or the name is taken."""

    status = 409


class InvalidError(StoreError):
    """A value breaks a rule."""

    status = 422


class UnavailableError(StoreError):
    """The database is down, full or damaged."""

    status = 503
