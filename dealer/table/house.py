"""Whose turn it is to be the house."""

from dealer.table.facts import House
from dealer.table.state import Phase, Table


def house_for_next_coup(table: Table, *, new_shoe: bool = False) -> House:
    house = table.evening.house
    if house.passes_after is None:
        return house
    held = table.coups_played - house.since
    served = held >= house.passes_after if house.passes_after else new_shoe and held > 0
    broke = not table.chips_only and table.worth(house.players[0]) <= 0
    return passed_on(table) if served or broke else house


def passed_on(table: Table) -> House:
    """To the next seat that has money, if there is one."""
    house, present = table.evening.house, table.present
    after = present.index(house.players[0]) + 1
    able = (p for p in present[after:] + present[:after] if table.chips_only or table.worth(p) > 0)
    players = (next(able, house.players[0]),)
    return house.model_copy(update={"players": players, "since": table.coups_played})


def taking_bets(table: Table) -> tuple[str, ...]:
    """The players who are the house for a bet made now, or made on the coup being dealt."""
    return house_for_next_coup(table).players if table.phase is Phase.RESULT else table.coup.bank
