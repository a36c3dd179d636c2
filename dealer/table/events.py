"""Facts about a table, in the past tense. Stored for good: add fields only with defaults."""

from enum import StrEnum
from typing import get_args

from pydantic import BaseModel, ConfigDict

from dealer.rules.cards import Card
from dealer.rules.presets import Rules


class Fact(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Certainty(StrEnum):
    SURE = "sure"
    VALUE = "value"
    """The point value is sure; rank or suit is left for review."""
    GUESSED = "guessed"
    """Nobody was there to ask, so play went on with the best guess."""
    UNSURE = "unsure"


class Void(StrEnum):
    BY_DEALER = "dealer"
    SHORT = "short"


class Entry(Fact):
    """One report of a card. A card that was both seen and typed has two."""

    source: str
    key: str | None = None
    """The source's own name for the card."""


class Payout(Fact):
    player: str
    spot: str
    stake: int
    net: int
    against: str
    """The account at the other end."""


class ShoeOpened(Fact):
    """A checkpoint: state can be rebuilt from here without any earlier event."""

    shoe: str
    number: int
    rules: Rules
    burn: bool
    counted: bool
    accounts: dict[str, int]
    coups_played: int
    version: int
    left_out: tuple[Card, ...] = ()
    """The old shoe's last cards, which may still be in front of the camera."""


class BoughtIn(Fact):
    player: str
    cents: int


class ReadingPaused(Fact):
    paused: bool


class CardEvent(Fact):
    card_id: str


class CardDrawn(CardEvent):
    at: float
    entry: Entry
    zone: str | None = None
    """Where it was put, which need not be where it belongs."""


class CardIdentified(CardEvent):
    card: Card | None
    certainty: Certainty
    guesses: tuple[Card, ...] = ()


class CardShown(CardEvent):
    pass


class CardPaired(CardEvent):
    entry: Entry
    zone: str | None = None


class CardMoved(CardEvent):
    zone: str


class CardDealt(CardEvent):
    coup: str
    place: int


class CardQueued(CardEvent):
    """Taken out of its coup, to the front of the cards that wait."""


class CardBurned(CardEvent):
    pass


class BurnCardTurned(CardEvent):
    unseen: int
    """How many more it sends face down."""


class BurnPassed(CardEvent):
    """One of the face-down burn cards, already counted, went past the camera."""


class CardWithdrawn(CardEvent):
    """Undone, or never a card."""


class CoupEvent(Fact):
    coup: str


class CoupOpened(CoupEvent):
    pass


class CoupAnnounced(CoupEvent):
    """From now on no card can be an overdraw from the coup before."""


class CoupDropped(CoupEvent):
    """An empty coup was undone."""


class BetSet(CoupEvent):
    player: str
    spot: str
    cents: int


class ChoicesSet(CoupEvent):
    choices: tuple[str, ...]


class CoupSettled(CoupEvent):
    outcomes: dict[str, str]
    payouts: tuple[Payout, ...]


class SettlementReversed(CoupEvent):
    pass


class CoupVoided(CoupEvent):
    void: Void | None
    """None brings the coup back."""


class CoupDoubted(CoupEvent):
    doubt: str | None
    """None lifts the doubt."""


class CoupStalled(CoupEvent):
    after: str
    """The card that had no follower."""


class StallEnded(CoupEvent):
    pass


class CoupSwept(CoupEvent):
    at: float | None
    """None once the cards that were swept have all been taken back."""


class LastCoupCalled(CoupEvent):
    last: bool


Event = (
    ShoeOpened
    | BoughtIn
    | ReadingPaused
    | CardDrawn
    | CardIdentified
    | CardShown
    | CardPaired
    | CardMoved
    | CardDealt
    | CardQueued
    | CardBurned
    | BurnCardTurned
    | BurnPassed
    | CardWithdrawn
    | CoupOpened
    | CoupAnnounced
    | CoupDropped
    | BetSet
    | ChoicesSet
    | CoupSettled
    | SettlementReversed
    | CoupVoided
    | CoupDoubted
    | CoupStalled
    | StallEnded
    | CoupSwept
    | LastCoupCalled
)
EVENT_TYPES: dict[str, type[Event]] = {kind.__name__: kind for kind in get_args(Event)}
EVENT_VERSION = 1
