"""The base of the errors that a user can mend."""


class UserError(Exception):
    """The message is one line, the cause and then the fix, and is shown as it is, with no traceback."""
