"""What can be asked of a table: by people (`Command`) and by devices (`Report`)."""

import unicodedata
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool, ValidationError

from dealer.errors import BadInput, explain
from dealer.rules.cards import Card
from dealer.rules.money import MOST_CENTS
from dealer.rules.presets import Decks
from dealer.table.events import Certainty, Entry

LONGEST_NAME = 40


def _tidy_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"a name has 1 to {LONGEST_NAME} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise ValueError("a name cannot hold control characters")
    return name


Name = Annotated[str, AfterValidator(_tidy_name)]
Cents = Annotated[int, Field(ge=0, le=MOST_CENTS, strict=True)]


class _Command(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class BuyIn(_Command):
    type: Literal["buy_in"] = "buy_in"
    player: Name
    cents: Cents


class Bet(_Command):
    type: Literal["bet"] = "bet"
    player: Name
    spot: str
    cents: Cents


class TypeCard(_Command):
    type: Literal["card"] = "card"
    card: Card
    face_down: StrictBool = False


class Undo(_Command):
    type: Literal["undo"] = "undo"


class NextCoup(_Command):
    type: Literal["next_coup"] = "next_coup"


class NewShoe(_Command):
    type: Literal["new_shoe"] = "new_shoe"
    burn: StrictBool = False
    decks: Decks | None = None
    optional_player_draw: StrictBool | None = None


class Answer(_Command):
    type: Literal["answer"] = "answer"
    question: str
    answer: str


class Pause(_Command):
    type: Literal["pause"] = "pause"
    paused: StrictBool


class LastCoup(_Command):
    type: Literal["last_coup"] = "last_coup"
    last: StrictBool = True


class VoidCoup(_Command):
    type: Literal["void_coup"] = "void_coup"
    coup: str


class ConfirmCoup(_Command):
    type: Literal["confirm_coup"] = "confirm_coup"
    coup: str


class ReplaceCard(_Command):
    type: Literal["replace_card"] = "replace_card"
    card_id: str
    card: Card


class InsertCard(_Command):
    type: Literal["insert_card"] = "insert_card"
    coup: str
    place: Annotated[int, Field(ge=0, strict=True)]
    card: Card


class RemoveCard(_Command):
    type: Literal["remove_card"] = "remove_card"
    card_id: str


class CorrectBet(_Command):
    type: Literal["correct_bet"] = "correct_bet"
    coup: str
    player: Name
    spot: str
    cents: Cents


Correction = VoidCoup | ConfirmCoup | ReplaceCard | InsertCard | RemoveCard | CorrectBet
Command = (
    BuyIn | Bet | TypeCard | Undo | NextCoup | NewShoe | Answer | Pause | LastCoup | Correction
)
COMMAND_TYPES: dict[str, type[Command]] = {
    kind.model_fields["type"].default: kind for kind in get_args(Command)
}


def parse_command(fields: dict[str, Any]) -> Command:
    kind = fields.get("type")
    if not isinstance(kind, str) or kind not in COMMAND_TYPES:
        raise BadInput(f"Unknown type {str(kind)[:30]!r}: use one of {', '.join(COMMAND_TYPES)}.")
    try:
        return COMMAND_TYPES[kind].model_validate(fields)
    except ValidationError as error:
        raise BadInput(explain(error)) from error


@dataclass(frozen=True)
class Identity:
    guesses: tuple[Card, ...] = ()
    """Best first."""
    certainty: Certainty = Certainty.UNSURE

    @property
    def best(self) -> Card | None:
        return self.guesses[0] if self.guesses else None


@dataclass(frozen=True)
class SeeCard:
    entry: Entry
    at: float
    identity: Identity
    zone: str | None = None
    already_there: bool = False
    """It was in view when the device started."""


@dataclass(frozen=True)
class RereadCard:
    entry: Entry
    identity: Identity


@dataclass(frozen=True)
class MoveCard:
    entry: Entry
    zone: str


@dataclass(frozen=True)
class Sweep:
    at: float
    witnessed: bool = True
    """False when the device merely found the table bare as it started."""


@dataclass(frozen=True)
class Tick:
    """Time has passed."""


Report = SeeCard | RereadCard | MoveCard | Sweep | Tick
