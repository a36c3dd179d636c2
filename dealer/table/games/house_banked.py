"""Stakes in a game where the house takes every bet."""

from dealer.errors import Refused
from dealer.rules.coup import Result
from dealer.rules.money import format_money
from dealer.table.events import Payout
from dealer.table.state import HOUSE, Coup, Table


def check_bet(table: Table, player: str, spot: str, cents: int) -> None:
    stakes = table.coup.staked_by(player)
    open_coups = (coup for coup in table.coups if not (coup.settlement or coup.void))
    at_risk = sum(sum(coup.staked_by(player).values()) for coup in open_coups)
    free = table.balances[player] - at_risk + stakes.get(spot, 0)
    if cents > max(free, stakes.get(spot, 0)):
        raise Refused(
            f"{player} has {format_money(max(free, 0))} to bet, not {format_money(cents)}. "
            "Lower the bet or buy in."
        )


def payouts(table: Table, coup: Coup, result: Result) -> tuple[Payout, ...]:
    """In seat order."""
    return tuple(
        Payout(
            player=player,
            spot=spot,
            stake=stake,
            net=table.rules.net(spot, stake, result),
            against=HOUSE,
        )
        for player in table.balances
        for spot in table.rules.pays
        if (stake := coup.bets.get((player, spot)))
    )
