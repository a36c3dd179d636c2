"""How each game's stakes are taken and paid. The rest of the table asks here."""

from collections.abc import Callable
from dataclasses import dataclass

from dealer.rules.coup import Result
from dealer.table.events import Payout
from dealer.table.games import house_banked
from dealer.table.state import Coup, Table


@dataclass(frozen=True)
class Stakes:
    check_bet: Callable[[Table, str, str, int], None]
    """Raises if the player may not have that many cents on that spot in the current coup."""
    payouts: Callable[[Table, Coup, Result], tuple[Payout, ...]]


STAKES = {"punto-banco": Stakes(house_banked.check_bet, house_banked.payouts)}


def stakes_of(table: Table) -> Stakes:
    return STAKES[table.rules.game]
