"""Punto banco: two hands, and a fixed rule for every draw."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from dealer.rules.cards import Card
from dealer.rules.coup import Deal, Play, Result, Slot

PLAYER, BANKER, TIE = "player", "banker", "tie"

_DRAWS_AGAINST: dict[int, Container[int]] = {
    3: set(range(10)) - {8},
    4: range(2, 8),
    5: range(4, 8),
    6: (6, 7),
}
_SPOKEN = {
    "A": "an ace (1)",
    "8": "an 8",
    "T": "a ten (0)",
    "J": "a jack (0)",
    "Q": "a queen (0)",
    "K": "a king (0)",
}


def banker_draws(total: int, player_third: int | None) -> bool:
    """With no natural dealt; `player_third` is None if Player stood."""
    if player_third is None:
        return total <= 5
    return total <= 2 or player_third in _DRAWS_AGAINST.get(total, ())


@dataclass
class PuntoBanco:
    optional_player_draw: bool = False

    name = "punto-banco"
    hands: tuple[str, ...] = (PLAYER, BANKER)
    opening: tuple[str, ...] = (PLAYER, BANKER, PLAYER, BANKER)
    most_cards = 6
    conditions = frozenset({"player-wins", "banker-wins", "tie"})

    def play(self, cards: Sequence[Slot], choices: Sequence[str] = ()) -> Play:
        return Deal(self.hands, cards, choices).run(self._coup)

    def _coup(self, deal: Deal) -> Result:
        for hand, ordinal in zip(self.opening, ("first", "first", "second", "second"), strict=True):
            deal.rule(f"{hand.title()}'s {ordinal} card")
            deal.draw(hand)
        totals = {hand: deal.total(hand) for hand in self.hands}
        naturals = [f"{hand.title()} has a natural {n}" for hand, n in totals.items() if n >= 8]
        if naturals:
            deal.rule(f"{' and '.join(naturals)}: nobody draws")
        else:
            self._bankers_turn(deal, self._players_turn(deal))
        return _result(deal.total(PLAYER), deal.total(BANKER))

    def _players_turn(self, deal: Deal) -> Card | None:
        total = deal.total(PLAYER)
        draws = total <= 5
        if not draws and self.optional_player_draw:
            deal.rule(f"Player has {total} and may choose")
            draws = deal.choose(PLAYER, "stand", "draw") == "draw"
            deal.rule(f"Player {_verb(draws)}")
        else:
            deal.rule(f"Player has {total}: Player {_verb(draws)}")
        if not draws:
            return None
        deal.draw(PLAYER)
        return deal.cards(PLAYER)[-1]

    def _bankers_turn(self, deal: Deal, third: Card | None) -> None:
        total = deal.total(BANKER)
        draws = banker_draws(total, third.value if third else None)
        player = f"drew {_SPOKEN.get(third.rank, f'a {third.rank}')}" if third else "stood"
        deal.rule(f"Banker has {total} and Player {player}: Banker {_verb(draws)}")
        if draws:
            deal.draw(BANKER)
            deal.rule(f"Banker had {total} and Player {player}: Banker drew")


def _verb(draws: bool) -> str:
    return "draws" if draws else "stands"


def _result(player: int, banker: int) -> Result:
    if player == banker:
        return Result({"main": TIE}, frozenset({"tie"}), f"Tie, {player} all")
    winner = PLAYER if player > banker else BANKER
    call = f"{winner.title()} wins, {max(player, banker)} over {min(player, banker)}"
    return Result({"main": winner}, frozenset({f"{winner}-wins"}), call)
