"""The one error that an operator is meant to read."""


class CannotRun(Exception):
    """Stops the program with this one line, which says what is wrong and how to mend it."""
