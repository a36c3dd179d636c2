"""Errors meant for people: each message names the cause and, where there is one, the cure."""

from pydantic import ValidationError


class DealerError(Exception):
    """Shown as one line, never as a traceback."""


class BadInput(DealerError):
    """The request makes no sense, whatever the state of the table."""


class Refused(DealerError):
    """The request is well formed, but the table cannot take it now."""


class Forbidden(DealerError):
    """The request is not this person's to make."""


def explain(error: ValidationError) -> str:
    """The first thing wrong, and the field it is in."""
    first = error.errors()[0]
    message = first["msg"].removeprefix("Value error, ").rstrip(".")
    if first["type"] == "extra_forbidden":
        message = "there is no such key"
    place = ".".join(str(part)[:40] for part in first["loc"])
    return f"{place}: {message}." if place else f"{message}."
