"""The set-up page and its routes. None of these is public."""

from base64 import b64encode
from typing import Any

from flask import Blueprint, Response, abort, render_template

from dealer.errors import BadInput
from dealer.live.learner import Learner
from dealer.live.room import Room
from dealer.pictures import fitted, to_jpeg
from dealer.server.access import dealer_only
from dealer.server.api import json_body
from dealer.server.pairing import qr_code
from dealer.server.phone_door import PhoneDoor
from dealer.settings import PHONE
from dealer.table.views import Json
from dealer.vision.advice import advise
from dealer.vision.capture import find_webcams


def _camera_json(room: Room) -> Json | None:
    """A stream's address may hold a password, so only its name goes out."""
    feed, camera = room.feed, room.settings.camera or ""
    if not feed:
        return None
    kind = "phone" if camera == PHONE else "webcam" if camera.isdigit() else "other"
    fault, preview = room.session.device_fault, feed.pipeline.preview
    if room.has_hidden_cards:
        fault = fault or "The picture is hidden until the face-down cards have been turned."
    advice = advise(preview, feed.frame_rate) if preview and not fault else []
    return {
        "name": feed.source.name,
        "kind": kind,
        "fault": fault,
        "pictured": bool(preview),
        "card_in_view": bool(preview and (preview.glance.cards or preview.unread)),
        "advice": [each.value for each in advice],
    }


def setup_routes(room: Room, learner: Learner, door: PhoneDoor) -> Blueprint:
    routes = Blueprint("setup", __name__)
    routes.before_request(dealer_only)

    @routes.get("/setup")
    def page() -> str:
        return render_template("setup.html")

    @routes.post("/page/setup")
    def status() -> Json:
        """Each call keeps cards out of the game a little longer."""
        if not room.has_hidden_cards:
            room.rehearsal.renew()
        door.follow_settings()
        settings = room.settings
        return room.rehearsal.view() | {
            "camera": _camera_json(room),
            "settings": settings.model_dump(exclude={"camera"}) | {"zones": settings.zones},
            "links": [{"link": link, "code": qr_code(link)} for link in door.links()],
            "learned": learner.known,
            "deck_fault": learner.fault,
        }

    @routes.post("/page/setup/end")
    def end() -> Json:
        room.rehearsal.end()
        room.writer.refresh().result()
        return {}

    @routes.post("/page/settings")
    def settings() -> Json:
        room.configure(json_body())
        door.follow_settings()
        return {}

    @routes.post("/page/webcams")
    def webcams() -> dict[str, Any]:
        found = {} if room.has_hidden_cards else find_webcams(room.settings.camera)
        pictures = (
            (n, b64encode(to_jpeg(fitted(frame, 240))).decode()) for n, frame in found.items()
        )
        return {"webcams": [{"number": n, "picture": picture} for n, picture in pictures]}

    @routes.get("/page/shown/<shown_id>.jpg")
    def shown(shown_id: str) -> Response:
        picture = room.rehearsal.picture_of(shown_id) or abort(404, "That card has no picture.")
        return Response(picture, mimetype="image/jpeg")

    @routes.post("/page/deck/sheet")
    def sheet() -> Json:
        room.rehearsal.start_sheet(collecting=json_body().get("open") is True)
        return {}

    @routes.post("/page/deck/learn")
    def learn() -> Json:
        names = json_body().get("names")
        if not isinstance(names, dict):
            raise BadInput("names: give a card for each picture's id.")
        named = room.rehearsal.named(names)
        learner.learn(named)
        room.rehearsal.start_sheet(collecting=False)
        return {"learned": len(named)}

    @routes.post("/page/deck/forget")
    def forget() -> Json:
        learner.forget()
        return {}

    return routes
