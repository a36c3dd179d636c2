"""The table at one moment. It never changes, so any thread may work out a view of it."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from dealer.table.roles import DEALER, Actor, Role
from dealer.table.state import Pace, Table
from dealer.table.views import Json, view, view_light


@dataclass(frozen=True)
class Snapshot:
    table: Table
    pace: Pace
    alarm: str | None
    """Why the record cannot be written."""
    cards_held: int
    fault: str | None
    pictured: frozenset[str]
    for_the_dealer: Json = field(default_factory=dict)
    _views: dict[Actor, Json] = field(default_factory=dict, init=False, compare=False)

    def beside(self, surroundings: Json) -> "Snapshot":
        return replace(self, for_the_dealer=surroundings)

    def view(self, viewer: Actor = DEALER) -> Json:
        if viewer not in self._views:
            self._views[viewer] = self._view(viewer)
        return self._views[viewer]

    @cached_property
    def light(self) -> str:
        return "stop" if self.alarm else view_light(self.table, self.pace)

    def _view(self, viewer: Actor) -> Json:
        shown = view(self.table, viewer, self.pace)
        if viewer.role is not Role.DEALER:
            return shown | ({"call": "One moment, please", "reason": ""} if self.alarm else {})
        shown |= {"alarm": self.alarm, "fault": self.fault, **self.for_the_dealer}
        if self.alarm:
            shown["call"] = "Stop dealing"
            shown["reason"] = f"{self.alarm} Cards held until it can be: {self.cards_held}."
        for question in shown["questions"]:
            card = question["card"]
            question["pictured"] = bool(
                card and not card["face_down"] and card["id"] in self.pictured
            )
        return shown
