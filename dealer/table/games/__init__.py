"""How each game's stakes are taken and paid. The rest of the table asks here."""

from collections.abc import Callable
from dataclasses import dataclass

from dealer.rules.coup import Result
from dealer.table.events import CoupSettled
from dealer.table.games import house_banked
from dealer.table.state import Coup, Table


@dataclass(frozen=True)
class Stakes:
    check_change: Callable[[Table, Table], None]
    """Given the table before and after a change of bets or money, raises if it cannot stand."""
    settlement: Callable[[Table, Coup, Result], CoupSettled]


STAKES = {"punto-banco": Stakes(house_banked.check_change, house_banked.settlement)}


def stakes_of(table: Table) -> Stakes:
    return STAKES[table.rules.game]
