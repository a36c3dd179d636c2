"""The table as it stands: the players' money and the current shoe."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from dealer.errors import Refused
from dealer.rules.cards import PACK, Card
from dealer.rules.coup import FaceDown, Game, Play, Slot
from dealer.rules.presets import Rules
from dealer.table.events import Certainty, CoupSettled, Entry, Void

KEYBOARD = "keyboard"
HOUSE, CASHIER = "house", "cashier"
_SEAT = "player:"


def account_of(player: str) -> str:
    return _SEAT + player


class Phase(StrEnum):
    BETTING = "betting"
    DEALING = "dealing"
    RESULT = "result"


@dataclass(frozen=True)
class Pace:
    """The times, in seconds, by which the table tells one coup from the next."""

    overdraw: float = 3
    lone_card: float = 10
    pairing: float = 2


@dataclass(frozen=True)
class TableCard:
    id: str
    at: float
    entries: tuple[Entry, ...]
    zone: str | None = None
    card: Card | None = None
    certainty: Certainty = Certainty.UNSURE
    guesses: tuple[Card, ...] = ()
    shown: bool = False

    @property
    def typed(self) -> bool:
        return self.entries[0].source == KEYBOARD

    @property
    def timed(self) -> bool:
        """Seen in the shoe view, where only time says which coup a card belongs to."""
        return not self.typed and self.zone is None

    @property
    def in_question(self) -> bool:
        return self.shown and self.certainty is Certainty.UNSURE

    @property
    def slot(self) -> Slot:
        if not self.shown:
            return FaceDown()
        return None if self.in_question else self.card


@dataclass(frozen=True)
class Coup:
    id: str
    announced: bool = False
    cards: tuple[str, ...] = ()
    """In shoe order. Any that the rules do not reach count as burned."""
    choices: tuple[str, ...] = ()
    bets: Mapping[tuple[str, str], int] = field(default_factory=dict)
    """Stakes by player and spot."""
    settlement: CoupSettled | None = None
    void: Void | None = None
    doubt: str | None = None
    stalled: bool = False
    stalled_after: str | None = None
    """Kept once the stall ends, so that the dealer is asked about a card only once."""
    swept_at: float | None = None
    last_of_shoe: bool = False

    def staked_by(self, player: str) -> dict[str, int]:
        return {spot: cents for (name, spot), cents in self.bets.items() if name == player}


@dataclass(frozen=True)
class Burn:
    wanted: bool = False
    card_id: str | None = None
    unseen: int = 0
    passed: tuple[str, ...] = ()

    @property
    def pending(self) -> bool:
        return self.wanted and self.card_id is None


@dataclass(frozen=True)
class Table:
    rules: Rules
    shoe_number: int
    version: int
    accounts: Mapping[str, int]
    coups_played: int
    counted: bool
    """False for a recording, in which nobody says when a shoe starts."""
    burn: Burn
    left_out: tuple[Card, ...]
    coups: tuple[Coup, ...] = ()
    cards: Mapping[str, TableCard] = field(default_factory=dict)
    """Every card reported in this shoe, in the order of arrival, withdrawn ones included."""
    waiting: tuple[str, ...] = ()
    """Drawn, but in no coup yet."""
    burned: tuple[str, ...] = ()
    paused: bool = False

    @property
    def game(self) -> Game:
        return self.rules.engine

    @property
    def coup(self) -> Coup:
        return self.coups[-1]

    @property
    def balances(self) -> dict[str, int]:
        seats = ((name, cents) for name, cents in self.accounts.items() if name.startswith(_SEAT))
        return {name.removeprefix(_SEAT): cents for name, cents in seats}

    def find_player(self, name: str) -> str | None:
        """The name as it was first typed, however it is capitalised now."""
        return next((seat for seat in self.balances if seat.casefold() == name.casefold()), None)

    def seated(self, name: str) -> str:
        if player := self.find_player(name):
            return player
        raise Refused(f"{name} is not at the table. Buy in first.")

    def find_coup(self, coup_id: str) -> Coup:
        for coup in reversed(self.coups):
            if coup.id == coup_id:
                return coup
        raise Refused("That coup is not in the current shoe.")

    def coup_holding(self, card_id: str) -> Coup | None:
        return next((coup for coup in reversed(self.coups) if card_id in coup.cards), None)

    def look_up(self, card_ids: tuple[str, ...]) -> list[TableCard]:
        return [self.cards[card_id] for card_id in card_ids]

    def play(self, coup: Coup) -> Play:
        return self.game.play([card.slot for card in self.look_up(coup.cards)], coup.choices)

    def is_over(self, coup: Coup) -> bool:
        return bool(coup.id != self.coup.id or coup.void or self.play(coup).result)

    @property
    def latest_dealt(self) -> Coup:
        """The coup whose cards are on show: it stays so until the next coup's first card."""
        return self.coup if self.coup.cards or len(self.coups) == 1 else self.coups[-2]

    @property
    def phase(self) -> Phase:
        if self.is_over(self.coup):
            return Phase.RESULT
        # A card laid in Banker's zone waits for Player's, yet it has closed the bets.
        begun = self.waiting and not self.coup_to_overdraw
        return Phase.DEALING if self.coup.cards or begun else Phase.BETTING

    @property
    def coup_to_overdraw(self) -> Coup | None:
        """The finished coup to which a card coming now might be surplus."""
        latest = self.latest_dealt
        announced = latest is not self.coup and self.coup.announced
        return latest if self.is_over(latest) and not announced else None

    @property
    def burn_may_pass(self) -> bool:
        """The face-down burn is not over, as far as a camera at the shoe can tell."""
        first, burn = self.coups[0], self.burn
        return len(burn.passed) < burn.unseen and not (first.cards or first.announced)

    @property
    def burn_in_question(self) -> bool:
        return self.burn_may_pass and bool(self.waiting) and self.cards[self.waiting[0]].timed

    @property
    def cards_out(self) -> list[TableCard]:
        dealt = tuple(card_id for coup in self.coups for card_id in coup.cards)
        turned = (self.burn.card_id,) if self.burn.card_id else ()
        return self.look_up(turned + self.burned + dealt + self.waiting)

    @property
    def cards_left(self) -> int:
        return max(0, self.rules.decks * len(PACK) - len(self.cards_out) - self.burn.unseen)

    @property
    def shoe_finished(self) -> bool:
        if not self.counted or self.phase is Phase.DEALING:
            return False
        latest = self.latest_dealt
        return self.cards_left < self.game.most_cards or (
            latest.last_of_shoe and self.is_over(latest)
        )

    @property
    def reading(self) -> bool:
        return not (self.paused or self.shoe_finished)
