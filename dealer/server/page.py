"""The dashboard, and the routes that only it uses. None of these is public."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, abort, render_template, request

from dealer.live.room import Room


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
        number, latest = news
        jpeg = latest.jpeg_without_zones if "plain" in request.args else latest.jpeg
        return Response(jpeg, mimetype="image/jpeg", headers={"Frame-Number": str(number)})

    @routes.get("/page/cards/<card_id>.jpg")
    def card_picture(card_id: str) -> Response:
        picture = room().session.picture_of(card_id) or abort(404, "That card has no picture.")
        return Response(picture, mimetype="image/jpeg")

    @routes.post("/page/replay")
    def replay() -> dict[str, Any]:
        room().replay()
        return {}

    return routes
