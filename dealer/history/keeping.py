"""The records of a data folder: derived from the log, or kept as they were imported."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from dealer.history.record import Record
from dealer.store.log import TABLE_STREAM, Log
from dealer.table import amending
from dealer.table.fold import rebuild
from dealer.table.views import view_history


def records(log: Log) -> Iterator[Record]:
    """The table's coups, then each recording's, then those imported; each oldest first."""
    for stream in log.streams():
        at_table = stream.name == TABLE_STREAM
        times = stream.coup_times() if at_table else {}
        for events, amendments in stream.every_shoe():
            table = rebuild(events) if amendments is None else amending.reopen(events, amendments)
            for coup in view_history(table):
                at = times.get(coup["id"])
                time = at and datetime.fromtimestamp(int(at)).astimezone()
                source = "table" if at_table else "recording"
                yield Record.checked(coup | {"time": time, "source": source})
    yield from map(Record.model_validate_json, log.imported())


def keep(log: Log, found: Sequence[Record], now: float) -> int:
    """Returns how many were new. A coup that is here already stays as it is."""
    known = log.coup_ids()
    new = {record.id: record.model_dump_json() for record in found if record.id not in known}
    log.add_imported(new.values(), now)
    return len(new)
