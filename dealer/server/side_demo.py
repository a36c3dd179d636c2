"""The demo that the dashboard offers beside the real table."""

import threading
import time
from collections.abc import Callable

from dealer.live.room import Room

_IDLE_SECONDS = 10


class SideDemo:
    """Opens on first use, and closes once nobody is watching so that it costs nothing."""

    def __init__(self, open_room: Callable[[], Room]) -> None:
        self._open_room = open_room
        self._room: Room | None = None
        self._lock = threading.Lock()
        self._wanted_at = 0.0

    def room(self) -> Room:
        with self._lock:
            self._wanted_at = time.monotonic()
            if not self._room:
                self._room = self._open_room()
                threading.Thread(target=self._close_when_idle, daemon=True).start()
            return self._room

    def close(self) -> None:
        with self._lock:
            if self._room:
                self._room.close()
            self._room = None

    def _close_when_idle(self) -> None:
        while (left := self._wanted_at + _IDLE_SECONDS - time.monotonic()) > 0:
            time.sleep(left)
        self.close()
