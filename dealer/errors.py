"""Errors meant for people: each message names the cause and, where there is one, the cure."""


class DealerError(Exception):
    """Shown as one line, never as a traceback."""


class BadInput(DealerError):
    """The request makes no sense, whatever the state of the table."""


class Refused(DealerError):
    """The request is well formed, but the table cannot take it now."""
