"""A table's rules as data: the game, the shoe, house rules and the pay table."""

import re
import tomllib
from collections.abc import Callable
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from dealer.errors import BadInput, explain
from dealer.rules.coup import Game, Result
from dealer.rules.punto_banco import PuntoBanco

PUSH = "push"
GAMES: dict[str, Callable[["Rules"], Game]] = {
    "punto-banco": lambda rules: PuntoBanco(rules.optional_player_draw),
}


def _checked_odds(odds: str) -> str:
    odds = "".join(odds.lower().split())
    if odds != PUSH and not re.fullmatch(r"[1-9][0-9]{0,3}:[1-9][0-9]{0,3}", odds):
        raise ValueError(f'{odds!r} is neither a ratio of whole numbers, such as "8:1", nor "push"')
    return odds


Decks = Annotated[int, Field(ge=1, le=8, strict=True)]
Odds = Annotated[str, AfterValidator(_checked_odds)]


class Rules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    game: str
    decks: Decks
    optional_player_draw: bool = False
    pays: dict[str, dict[str, Odds]]
    """For each spot, the conditions on which it does not lose. The first that holds is paid."""

    @model_validator(mode="after")
    def _fits_its_game(self) -> Self:
        if self.game not in GAMES:
            raise ValueError(f"game: {self.game!r} is not one of {', '.join(GAMES)}")
        known = self.engine.conditions
        for spot, conditions in self.pays.items():
            if not conditions:
                raise ValueError(f"pays.{spot}: name at least one condition on which it pays")
            for unknown in conditions.keys() - known:
                raise ValueError(f"pays.{spot}.{unknown}: use one of {', '.join(sorted(known))}")
        return self

    @property
    def engine(self) -> Game:
        return GAMES[self.game](self)

    def check_spot(self, spot: str) -> None:
        if spot not in self.pays:
            raise BadInput(f"Unknown spot {spot[:30]!r}: bet on {', '.join(self.pays)}.")

    def odds(self, spot: str, result: Result) -> str | None:
        """What the spot is paid, or None if it loses."""
        holding = (odds for name, odds in self.pays[spot].items() if name in result.conditions)
        return next(holding, None)

    def net(self, spot: str, stake: int, result: Result) -> int:
        """Profit in cents. A fraction of a cent goes to the bettor."""
        odds = self.odds(spot, result)
        if odds is None:
            return -stake
        if odds == PUSH:
            return 0
        won, staked = map(int, odds.split(":"))
        return -(-stake * won // staked)


def parse_rules(text: str, name: str, base: Rules | None = None) -> Rules:
    """Read a preset. What it leaves out is taken from `base`, spot by spot for the pay table."""
    try:
        given = tomllib.loads(text)
        if not given:
            raise BadInput(f"{name} is empty: it sets no rule.")
        defaults = base.model_dump() if base else {}
        if base and isinstance(given.get("pays"), dict):
            given["pays"] = base.pays | given["pays"]
        return Rules.model_validate(defaults | given)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{name} is not valid TOML: {error}.") from error
    except ValidationError as error:
        raise BadInput(f"{name}: {explain(error)}") from error
