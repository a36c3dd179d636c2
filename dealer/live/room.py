"""A running table with its camera and settings: everything one dashboard shows."""

import threading
from collections.abc import Callable

from dealer.errors import BadInput
from dealer.live.feed import Feed
from dealer.live.latest import Latest
from dealer.live.session import Session
from dealer.live.writer import Writer
from dealer.settings import Settings
from dealer.table.views import Json
from dealer.vision.capture import Source, is_live_address, open_source
from dealer.vision.pipeline import Pipeline
from dealer.vision.preview import Preview
from dealer.vision.recogniser import Recogniser

Changes = dict[str, object]


class Room:
    def __init__(
        self,
        session: Session,
        settings: Settings,
        remember: Callable[[Changes], None] | None = None,
    ) -> None:
        """`remember` stores changes of settings. A room without it keeps nothing: the demo."""
        self.session, self.settings, self._remember = session, settings, remember
        self.previews: Latest[Preview] = Latest()
        self._feed: Feed | None = None
        self._recogniser: Recogniser | None = None
        self._changing = threading.RLock()
        self.writer = Writer(session, self._surroundings)

    def watch(self, source: Source | None) -> None:
        """Read from this source from now on. None leaves the table to the keyboard."""
        with self._changing:
            if self._feed:
                self._feed.stop()
            self._feed = None
            if source:
                self._feed = Feed(source, self._new_pipeline(), self.writer.report, self.previews)
                self._feed.start()

    def replay(self) -> None:
        with self._changing:
            if self._feed and self._feed.ended:
                self.watch(self._feed.source)
        self.writer.refresh().result()

    def configure(self, changes: Changes) -> None:
        if not self._remember:
            raise BadInput("The demo has no settings.")
        with self._changing:
            before, after = self.settings, self.settings.changed(changes)
            # A remembered recording would be dealt again, for money, at every start.
            if changes.get("camera") is not None and not is_live_address(after.camera or ""):
                raise BadInput("Give a camera's number or a stream's address (rtsp:// or http://).")
            new_camera = after.camera != before.camera
            source = open_source(after.camera) if new_camera and after.camera else None
            self._remember(changes)
            self.settings = after
            if new_camera:
                self.watch(source)
            elif self._feed and after.view != before.view:
                self._feed.pipeline = self._new_pipeline()
            elif self._feed:
                self._feed.pipeline.set_zones(after.zones)
        self.writer.refresh().result()

    def _new_pipeline(self) -> Pipeline:
        self._recogniser = self._recogniser or Recogniser()
        return Pipeline(self._recogniser, self.settings.view, self.settings.zones)

    def close(self) -> None:
        self.watch(None)
        self.writer.stop()
        self.previews.close()

    def _surroundings(self) -> Json:
        feed, settings = self._feed, self.settings
        camera = feed and {"name": feed.source.name, "ended": feed.ended}
        return {
            "setup": {
                "camera": camera,
                "view": settings.view,
                "player_side": settings.player_side,
                "packs_asked": settings.packs_asked,
                "demo": self._remember is None,
            }
        }
