"""The one error that cnsim raises for things that a user can mend."""


class CnsimError(Exception):
    """Missing data, a missing extra or bad input. The message is one line: the cause, then the fix."""
