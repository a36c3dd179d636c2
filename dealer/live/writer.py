"""Feeds a session from one queue on one thread, and publishes each new view."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future

from dealer.errors import DealerError, Refused
from dealer.live.latest import Latest
from dealer.live.session import Input, Request, Retry, Session
from dealer.table.views import Json

_RETRY_SECONDS = 0.5
_logger = logging.getLogger(__name__)


class Writer:
    def __init__(self, session: Session, surroundings: Callable[[], Json]) -> None:
        """`surroundings` gives the part of a view that is not the table's, such as the camera."""
        self._session, self._surroundings = session, surroundings
        self._queue: queue.SimpleQueue[tuple[Input, float, Future[Json]] | None]
        self._queue = queue.SimpleQueue()
        self._accepting, self._stopped = threading.Lock(), False
        self.views: Latest[Json] = Latest()
        self._shown_for: object = None
        self._publish()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, request: Request) -> Json:
        """The view once the command is on disk. Raises if it is refused."""
        return self.report(request, time.time()).result()

    def report(self, given: Input, now: float) -> Future[Json]:
        answer: Future[Json] = Future()
        with self._accepting:
            if self._stopped:
                answer.set_exception(Refused("Dealer is closing."))
            else:
                self._queue.put((given, now, answer))
        return answer

    def refresh(self) -> Future[Json]:
        """Publish a change in the surroundings."""
        return self.report(Retry(), time.time())

    def stop(self) -> None:
        """Finishes what is queued first."""
        with self._accepting:
            self._stopped = True
            self._queue.put(None)
        self._thread.join()
        self.views.close()

    def _run(self) -> None:
        while True:
            try:
                item = self._queue.get(timeout=_RETRY_SECONDS)
            except queue.Empty:
                item = Retry(), time.time(), Future()
            if item is None:
                return
            given, now, answer = item
            try:
                try:
                    self._session.handle(given, now)
                finally:
                    shown = self._publish()
                answer.set_result(shown)
            except Exception as error:
                # The table must outlive a fault in handling any one input.
                if not isinstance(error, DealerError):
                    _logger.exception("Could not handle %s", given)
                answer.set_exception(error)

    def _publish(self) -> Json:
        surroundings = self._surroundings()
        showing = self._session.stamp, surroundings
        if self.views.value is None or showing != self._shown_for:
            self._shown_for = showing
            self.views.put(self._session.view() | surroundings)
        assert self.views.value is not None
        return self.views.value
