"""Punto banco: two hands, and a fixed rule for every draw."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import ClassVar

from dealer.rules import conditions
from dealer.rules.cards import Card
from dealer.rules.conditions import BANKER, PLAYER, TIE, Ending, Pairing
from dealer.rules.coup import Deal, Play, Result, Slot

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


def ending_of(player: int, banker: int, fifth: int, sixth: int) -> Ending:
    """From the two-card totals and the values of the next two cards, dealt or not."""
    if max(player, banker) >= 8:
        return Ending(player, banker, 2, 2)
    third = fifth if player <= 5 else None
    draws = banker_draws(banker, third)
    drawn = (fifth if third is None else sixth) if draws else 0
    return Ending((player + (third or 0)) % 10, (banker + drawn) % 10, 2 + (player <= 5), 2 + draws)


@cache
def possible_endings() -> frozenset[frozenset[str]]:
    """The conditions that hold at each. Player's choice under the house rule adds none."""
    return frozenset(conditions.of_points(ending_of(*n)) for n in product(range(10), repeat=4))


@dataclass(frozen=True)
class PuntoBanco:
    optional_player_draw: bool = False

    name: ClassVar[str] = "punto-banco"
    hands: ClassVar[tuple[str, ...]] = (PLAYER, BANKER)
    opening: ClassVar[tuple[str, ...]] = (PLAYER, BANKER, PLAYER, BANKER)
    most_cards: ClassVar[int] = 6
    conditions: ClassVar[frozenset[str]] = conditions.POINT_CONDITIONS | conditions.PAIR_CONDITIONS

    def play(self, cards: Sequence[Slot], choices: Sequence[str] = ()) -> Play:
        return Deal(self.hands, cards, choices).run(self._coup)

    def _coup(self, deal: Deal) -> Result:
        for hand, ordinal in zip(self.opening, ("first", "first", "second", "second"), strict=True):
            deal.rule(f"{hand.title()}'s {ordinal} card")
            deal.draw(hand)
        totals = {hand: deal.total(hand) for hand in self.hands}
        naturals = [f"{hand.title()} has a natural {n}" for hand, n in totals.items() if n >= 8]
        for hand, points in totals.items():
            deal.call(f"{hand}-{'natural' if points >= 8 else 'has'}", points)
        if naturals:
            deal.rule(f"{' and '.join(naturals)}: nobody draws")
        else:
            self._bankers_turn(deal, self._players_turn(deal))
        return _result(deal)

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
            deal.call("player-stands", total)
            return None
        deal.call("player-draws")
        deal.draw(PLAYER)
        deal.call("player-has", deal.total(PLAYER))
        return deal.cards(PLAYER)[-1]

    def _bankers_turn(self, deal: Deal, third: Card | None) -> None:
        total = deal.total(BANKER)
        draws = banker_draws(total, third.value if third else None)
        player = f"drew {_SPOKEN.get(third.rank, f'a {third.rank}')}" if third else "stood"
        deal.rule(f"Banker has {total} and Player {player}: Banker {_verb(draws)}")
        if not draws:
            deal.call("banker-stands", total)
            return
        deal.call("banker-draws")
        deal.draw(BANKER)
        deal.rule(f"Banker had {total} and Player {player}: Banker drew")


def _verb(draws: bool) -> str:
    return "draws" if draws else "stands"


def _result(deal: Deal) -> Result:
    player, banker = deal.total(PLAYER), deal.total(BANKER)
    hands = deal.cards(PLAYER), deal.cards(BANKER)
    holding = conditions.of_points(Ending(player, banker, *map(len, hands)))
    holding |= conditions.of_pairs(*map(Pairing.of, hands))
    if player == banker:
        deal.call("tie", player)
        return Result({"main": TIE}, holding, f"Tie, {player} all")
    winner = PLAYER if player > banker else BANKER
    high, low = max(player, banker), min(player, banker)
    deal.call(f"{winner}-wins", high, low)
    return Result({"main": winner}, holding, f"{winner.title()} wins, {high} over {low}")
