"""One coup as it is exported: the COUP object, with where it was played and its bets."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    Field,
    ValidationError,
    model_validator,
)

from dealer.errors import BadInput, explain
from dealer.rules.cards import Card, total
from dealer.rules.money import Cents

VERSION = 1
Hand = Literal["player", "banker", "right", "left"]
Text = Annotated[str, Field(max_length=500)]
Cards = Annotated[
    list[Annotated[str, AfterValidator(lambda name: str(Card.parse(name)))] | None],
    Field(max_length=30),
]


class Bet(BaseModel):
    player: Text
    spot: Text
    cents: Cents
    net: int | None = None


class Record(BaseModel):
    version: int = VERSION
    id: Text = ""
    time: AwareDatetime | None = None
    source: Literal["table", "recording", "list"] = "list"
    evening: int | None = None
    shoe: int | None = None
    coup: int | None = None
    game: Literal["punto-banco", "chemin-de-fer", "banque-1891"] = "punto-banco"
    hands: dict[Hand, Cards]
    outcomes: dict[Literal["main", "right", "left"], Hand | Literal["tie"]] = {}
    step: dict[Text, Any] = {"type": "done"}
    cards: Cards = []
    choices: list[Text] = []
    bets: list[Bet] = []
    house: list[Text] = []
    sure: bool = True
    void: bool = False
    doubt: Text | None = None

    @model_validator(mode="after")
    def _is_not_from_the_future(self) -> Self:
        if self.version > VERSION:
            raise ValueError("it was written by a newer Dealer. Upgrade to read it")
        return self

    @classmethod
    def checked(cls, fields: object) -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise BadInput(explain(error)) from error

    def as_json(self) -> dict[str, Any]:
        two_hands = "player" in self.hands
        hands = {h: self.hands.get(h) if two_hands else None for h in ("player", "banker")}
        return {
            **hands,
            **{f"{hand}_total": _total(names) for hand, names in hands.items()},
            "winner": self.outcomes.get("main"),
            "next": self.step.get("hand") if two_hands else None,
            **self.model_dump(mode="json"),
        }


def _total(names: list[str | None] | None) -> int | None:
    if not names or None in names:
        return None
    return total([Card.parse(name) for name in names if name])
