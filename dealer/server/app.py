"""Puts together the routes that this computer's own browser sees."""

import threading
from collections.abc import Callable

from flask import Blueprint, Flask
from flask.json.provider import DefaultJSONProvider

from dealer.live.room import Room
from dealer.server.api import MOST_STREAMS, api_routes
from dealer.server.guards import guarded_app
from dealer.server.page import page_routes

LARGEST_REQUEST = 16 * 1024


def create_app(
    table: Callable[[], Room], demo: Callable[[], Room], setup: Blueprint | None
) -> Flask:
    app = guarded_app(LARGEST_REQUEST)
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"])
    assert isinstance(app.json, DefaultJSONProvider)
    app.json.sort_keys = False  # Players are listed in seat order.

    streams = threading.Semaphore(MOST_STREAMS)
    for name, prefix, room in (("table", "", table), ("demo", "/demo", demo)):
        app.register_blueprint(page_routes(room), name=f"{name}-page", url_prefix=prefix)
        app.register_blueprint(api_routes(room, streams), name=name, url_prefix=f"{prefix}/api")
    if setup:
        app.register_blueprint(setup)
    return app
