"""Serves a room on this machine's loopback address."""

import threading
from collections.abc import Callable
from typing import Self

from cheroot import wsgi
from flask import Blueprint

from dealer.errors import DealerError
from dealer.live.room import Room
from dealer.server.api import MOST_STREAMS
from dealer.server.app import create_app
from dealer.server.side_demo import SideDemo

_HOST = "127.0.0.1"
_SPARE_THREADS = 24


class Host:
    """Takes the port first, so that a busy one is found before any device or file is opened."""

    def __init__(self, port: int) -> None:
        threads = MOST_STREAMS + _SPARE_THREADS
        self._server = wsgi.Server((_HOST, port), None, threads, request_queue_size=64)
        self._to_close: list[Callable[[], None]] = []
        try:
            self._server.prepare()
        except OSError as error:
            cause = "is not open to this user" if "Errno 13" in str(error) else "is in use"
            raise DealerError(f"Port {port} {cause}. Choose another with --port.") from error
        self.port = int(self._server.bind_addr[1])
        self.url = f"http://{_HOST}:{self.port}/"

    def serve(
        self, room: Room, open_demo: Callable[[], Room], setup: Blueprint | None = None
    ) -> None:
        """Returns at once. The room is closed with the host."""
        demo = SideDemo(open_demo)
        self._to_close += [room.close, demo.close]
        self._server.wsgi_app = create_app(lambda: room, demo.room, setup)
        threading.Thread(target=self._server.serve, name="http", daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # Closing the rooms ends their event streams, for which the server would otherwise wait.
        for close in self._to_close:
            close()
        self._server.stop()
