"""Frames in, sightings out."""

import uuid

import cv2

from dealer.pictures import Image
from dealer.settings import View
from dealer.sightings import Sighting
from dealer.vision.preview import Preview
from dealer.vision.recogniser import Recogniser
from dealer.vision.seen import SeenCard
from dealer.vision.shoe_view import ShoeTracker
from dealer.vision.table_view import TableTracker, Zones
from dealer.vision.tracking import Tracker
from dealer.vision.watcher import Watcher


class Pipeline:
    """Serves one unbroken run of frames. Each run is a source of its own."""

    def __init__(self, recogniser: Recogniser, view: View, zones: Zones) -> None:
        self.source = f"camera-{uuid.uuid4().hex[:8]}"
        self._watcher, self._view, self._zones = Watcher(recogniser), view, zones
        self._tracker: Tracker | None = None
        self._shape: tuple[int, ...] = ()
        self._in_view: list[SeenCard] = []

    def process(self, frame: Image, time: float) -> list[Sighting]:
        if self._shape and frame.shape != self._shape:
            # A stream may change size part-way; what is being tracked must not.
            frame = cv2.resize(frame, self._shape[1::-1], interpolation=cv2.INTER_AREA)
        self._shape = frame.shape
        closely = bool(self._tracker and self._tracker.undecided)
        glance = self._watcher.look(frame, time, closely=closely)
        self._in_view = glance.cards
        if not self._tracker:
            self._tracker = (
                ShoeTracker(self.source, glance)
                if self._view == "shoe"
                else TableTracker(self.source, glance, self._zones)
            )
        return self._tracker.update(glance)

    def set_zones(self, zones: Zones) -> None:
        """Cards on the table are followed into their new zones."""
        self._zones = zones
        if isinstance(self._tracker, TableTracker):
            self._tracker.zones = zones

    def preview(self, frame: Image) -> Preview:
        return Preview(frame, self._in_view, self._zones if self._view == "table" else {})

    def finish(self) -> list[Sighting]:
        return self._tracker.finish() if self._tracker else []
