"""The public HTTP API."""

import json
import threading
from collections.abc import Callable, Iterator
from typing import Any

from flask import Blueprint, Response, abort, request

from dealer.errors import BadInput
from dealer.live.room import Room
from dealer.live.session import Request
from dealer.table.commands import parse_command

MOST_STREAMS = 40
_LONGEST_ID = 200
_HEARTBEAT_SECONDS = 2


def json_body() -> dict[str, Any]:
    try:
        body = json.loads(request.get_data())
    except (ValueError, RecursionError) as error:
        raise BadInput(f"The request is not JSON: {error}.") from error
    if not isinstance(body, dict):
        raise BadInput("The request must be a JSON object.")
    return body


def _parse_request(fields: dict[str, Any]) -> Request:
    command_id, expect = fields.pop("id", None), fields.pop("expect", None)
    if not (isinstance(command_id, str) and 0 < len(command_id) <= _LONGEST_ID):
        raise BadInput(f"id: give each command a unique text of up to {_LONGEST_ID} characters.")
    if not command_id.isprintable():
        raise BadInput("id: use printable characters.")
    if expect is not None and type(expect) is not int:
        raise BadInput("expect: give the version of the state, a whole number.")
    # Only this machine can connect, and whoever sits at it is the dealer.
    return Request(command_id, parse_command(fields), expect, actor="dealer")


def api_routes(room: Callable[[], Room], streams: threading.Semaphore) -> Blueprint:
    routes = Blueprint("api", __name__)

    @routes.get("/state")
    def state() -> dict[str, Any]:
        return room().writer.views.value or {}

    @routes.post("/commands")
    def commands() -> dict[str, Any]:
        return room().writer.submit(_parse_request(json_body()))

    @routes.get("/events")
    def events() -> Response:
        views = room().writer.views
        # Each stream holds a thread; the cap leaves some for commands.
        if not streams.acquire(blocking=False):
            abort(429, f"{MOST_STREAMS} screens are connected already. Close one.")

        def stream() -> Iterator[str]:
            number = 0
            while not views.closed:
                if news := views.after(number, _HEARTBEAT_SECONDS):
                    number = news[0]
                    yield f"data: {json.dumps(news[1])}\n\n"
                else:
                    yield ": still here\n\n"  # Only a write reveals that a client has gone.

        response = Response(stream(), mimetype="text/event-stream")
        response.call_on_close(streams.release)
        return response

    return routes
