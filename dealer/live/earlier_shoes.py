"""The evening's earlier shoes are not in the state. They are read from the log when wanted."""

from collections.abc import Iterator

from dealer.store.log import Log
from dealer.table import amending
from dealer.table.commands import Correction
from dealer.table.draft import Draft
from dealer.table.events import ShoeOpened
from dealer.table.state import Table

MOST_SHOES_BACK = 50


def earlier_shoes(log: Log, now: Table) -> Iterator[tuple[str, Table]]:
    """Latest first, each with its id."""
    for events, amendments in log.earlier_shoes(MOST_SHOES_BACK):
        opened = events[0]
        assert isinstance(opened, ShoeOpened)
        if opened.evening.number != now.evening.number:
            return
        if (table := amending.reopen(events, amendments)).cards:
            yield opened.shoe, table


def amend_earlier_shoe(log: Log, draft: Draft, command: Correction) -> bool:
    """False if the correction is to none of them."""
    table = draft.table
    if amending.concerns(table, command) or getattr(command, "coup", None) == table.coup.id:
        return False
    for shoe, earlier in earlier_shoes(log, table):
        if amending.concerns(earlier, command):
            amending.amend(draft, shoe, earlier, command)
            return True
    return False
