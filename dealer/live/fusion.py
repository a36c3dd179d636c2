"""Puts a device's sightings into the table's own terms."""

from typing import assert_never

from dealer.sightings import Drawn, Moved, OfCards, Read, Reading, Swept
from dealer.table.commands import Identity, MoveCard, Report, RereadCard, SeeCard, Sweep
from dealer.table.facts import Certainty, Entry


def to_report(sighting: OfCards) -> Report:
    match sighting:
        case Drawn():
            entry = Entry(source=sighting.source, key=sighting.key)
            identity = _identity(sighting.reading)
            return SeeCard(entry, sighting.time, identity, sighting.zone, sighting.already_there)
        case Read():
            entry = Entry(source=sighting.source, key=sighting.key)
            return RereadCard(entry, _identity(sighting.reading))
        case Moved():
            return MoveCard(Entry(source=sighting.source, key=sighting.key), sighting.zone)
        case Swept():
            return Sweep(sighting.time, sighting.witnessed)
        case _:
            assert_never(sighting)


def _identity(reading: Reading) -> Identity:
    if reading.sure:
        return Identity(reading.guesses, Certainty.SURE)
    return Identity(reading.guesses, Certainty.VALUE if reading.value_sure else Certainty.UNSURE)
