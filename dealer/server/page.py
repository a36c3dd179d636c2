"""The dashboard, and the routes that only it uses. None of these is public."""

from base64 import b64encode
from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, abort, render_template, request

from dealer.live.room import Room
from dealer.server.api import json_body
from dealer.vision.capture import find_webcams
from dealer.vision.evidence import to_jpeg


def page_routes(room: Callable[[], Room]) -> Blueprint:
    routes = Blueprint("page", __name__)

    @routes.get("/")
    def dashboard() -> str:
        return render_template("dashboard.html")

    @routes.get("/page/preview.jpg")
    def preview() -> Response:
        """Waits briefly for a newer frame. Polling, unlike MJPEG, ties up no connection."""
        news = room().previews.after(request.args.get("after", 0, int), timeout=0.5)
        if not news:
            return Response(status=204)
        return Response(news[1].jpeg, mimetype="image/jpeg", headers={"Frame-Number": str(news[0])})

    @routes.get("/page/cards/<card_id>.jpg")
    def card_picture(card_id: str) -> Response:
        picture = room().session.picture_of(card_id) or abort(404, "That card has no picture.")
        return Response(picture, mimetype="image/jpeg")

    @routes.post("/page/webcams")
    def webcams() -> dict[str, Any]:
        found = find_webcams(room().settings.camera).items()
        return {
            "webcams": [
                {"number": n, "picture": b64encode(to_jpeg(f, 240)).decode()} for n, f in found
            ]
        }

    @routes.post("/page/settings")
    def settings() -> dict[str, Any]:
        room().configure(json_body())
        return {}

    @routes.post("/page/replay")
    def replay() -> dict[str, Any]:
        room().replay()
        return {}

    return routes
