"""Reads a whole recording with nobody there to answer questions."""

from collections.abc import Iterable, Iterator

from dealer.live.session import Session
from dealer.pictures import Image
from dealer.sightings import Drawn, Sighting
from dealer.table.reports import Tick
from dealer.table.state import Coup
from dealer.table.views import Json, view_coup
from dealer.vision.pipeline import Pipeline


def scan(
    frames: Iterable[tuple[float, Image]], pipeline: Pipeline, session: Session
) -> Iterator[Json]:
    """A line for each card as it is entered, and for each coup once nothing can change it."""
    told: set[str] = set()

    def coup_lines(coups: Iterable[Coup]) -> Iterator[Json]:
        for coup in coups:
            if coup.cards and coup.id not in told:
                told.add(coup.id)
                yield {"type": "coup", **view_coup(session.table, coup)}

    def enter(sightings: list[Sighting], now: float) -> Iterator[Json]:
        for sighting in sightings:
            entered = session.handle(sighting, now)
            yield from coup_lines(session.table.coups[-3:-1])
            if entered and isinstance(sighting, Drawn):
                best = sighting.reading.best
                yield {
                    "type": "card",
                    "card": str(best) if best else None,
                    "sure": sighting.reading.sure,
                    "t": round(sighting.time, 2),
                }

    now = 0.0
    for now, frame in frames:
        yield from enter(pipeline.process(frame, now), now)
    yield from enter(pipeline.finish(), now)
    session.handle(Tick(), now + session.pace.overdraw + 1)
    yield from coup_lines(session.table.coups)
