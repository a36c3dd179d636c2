"""Puts the routes together, keeps other sites out, and turns errors into JSON."""

import mimetypes
import threading
from collections.abc import Callable

from flask import Flask, Response, abort, request
from flask.json.provider import DefaultJSONProvider
from werkzeug.exceptions import HTTPException

from dealer.errors import BadInput, DealerError
from dealer.live.room import Room
from dealer.paths import WEB
from dealer.server.api import MOST_STREAMS, api_routes
from dealer.server.page import page_routes

LARGEST_REQUEST = 16 * 1024
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

Refusal = tuple[dict[str, str], int]


def create_app(table: Callable[[], Room], demo: Callable[[], Room]) -> Flask:
    app = Flask(__name__, template_folder=WEB / "templates", static_folder=WEB / "static")
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_REQUEST, TRUSTED_HOSTS=["127.0.0.1", "localhost"])
    assert isinstance(app.json, DefaultJSONProvider)
    app.json.sort_keys = False  # Players are listed in seat order.
    # Windows' registry often calls .js plain text, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")

    streams = threading.Semaphore(MOST_STREAMS)
    for name, prefix, room in (("table", "", table), ("demo", "/demo", demo)):
        app.register_blueprint(page_routes(room), name=f"{name}-page", url_prefix=prefix)
        app.register_blueprint(api_routes(room, streams), name=name, url_prefix=f"{prefix}/api")

    @app.before_request
    def refuse_other_sites() -> None:
        if request.headers.get("Origin") not in (None, request.host_url.rstrip("/")):
            abort(403, "Requests from other web pages are refused.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(DealerError)
    def refuse(error: DealerError) -> Refusal:
        return {"error": str(error)}, 400 if isinstance(error, BadInput) else 409

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> Refusal:
        if error.code == 413:
            return {"error": f"A request may hold at most {LARGEST_REQUEST} bytes."}, 413
        return {"error": error.description or error.name}, error.code or 500

    return app
