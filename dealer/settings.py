"""This machine's camera and zones: one validated file in the data folder. Flags override it."""

import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from dealer.errors import BadInput, DealerError, explain
from dealer.text import decode_text

View = Literal["shoe", "table"]
Side = Literal["left", "right", "top", "bottom"]
Box = tuple[float, float, float, float]
WHOLE_PICTURE: Box = (0, 0, 1, 1)
PHONE = "phone"
"""The value of `camera` for a phone that sends its pictures."""
_LEAST_SHARE = 0.05
_ZONE_MARGIN = 0.06


def _check_box(box: Box) -> Box:
    left, top, right, bottom = box
    if not all(0 <= edge <= 1 for edge in box):
        raise ValueError("give left, top, right and bottom as shares of the picture, from 0 to 1")
    if min(right - left, bottom - top) < _LEAST_SHARE:
        raise ValueError("make it at least a twentieth of the picture wide and high")
    return box


def _check_zones(zones: dict[str, Box]) -> dict[str, Box]:
    if set(zones) != {"player", "banker"}:
        raise ValueError("give one zone for player and one for banker")
    one, other = zones.values()
    if all(min(one[n + 2], other[n + 2]) - max(one[n], other[n]) > 1e-6 for n in (0, 1)):
        raise ValueError("the zones overlap")
    return zones


CheckedBox = Annotated[Box, AfterValidator(_check_box)]
Seconds = Annotated[float, Field(ge=0, le=600)]

_HALVES: dict[Side, Box] = {
    "left": (0, 0, 0.5, 1),
    "right": (0.5, 0, 1, 1),
    "top": (0, 0, 1, 0.5),
    "bottom": (0, 0.5, 1, 1),
}
_OPPOSITE: dict[Side, Side] = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}
_FILE_NAME = "settings.json"


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    camera: Annotated[str, Field(max_length=2000)] | None = None
    view: View = "shoe"
    player_side: Side = "left"
    drawn_zones: Annotated[dict[str, CheckedBox], AfterValidator(_check_zones)] | None = None
    """In place of the two halves of the picture."""
    reading_area: CheckedBox = WHOLE_PICTURE
    rotation: Literal[0, 90, 180, 270] = 0
    mirror: bool = False
    overdraw_seconds: Seconds = 3
    packs_asked: bool = False

    @property
    def zones(self) -> dict[str, Box]:
        side = self.player_side
        return self.drawn_zones or {"player": _HALVES[side], "banker": _HALVES[_OPPOSITE[side]]}

    @property
    def watched(self) -> Box:
        """The part of the picture that is read. A card may lie over the edge of its zone."""
        if self.view == "shoe":
            return self.reading_area
        lefts, tops, rights, bottoms = zip(*self.zones.values(), strict=True)
        left, top = (max(0, min(edges) - _ZONE_MARGIN) for edges in (lefts, tops))
        right, bottom = (min(1, max(edges) + _ZONE_MARGIN) for edges in (rights, bottoms))
        return left, top, right, bottom

    def changed(self, changes: dict[str, object]) -> "Settings":
        if "player_side" in changes:
            changes = {"drawn_zones": None} | changes
        try:
            return Settings.model_validate(self.model_dump() | changes)
        except ValidationError as error:
            raise BadInput(explain(error)) from error


def load_settings(folder: Path) -> Settings:
    file = folder / _FILE_NAME
    try:
        return Settings.model_validate_json(decode_text(file.read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError as error:
        raise DealerError(f"Cannot read {file}: {error.strerror}.") from error
    except ValidationError as error:
        raise BadInput(f"{file}: {explain(error)} Mend it or delete it.") from error


def save_settings(folder: Path, settings: Settings) -> None:
    unfinished = folder / f"{_FILE_NAME}.new"
    try:
        with unfinished.open("w", encoding="utf-8") as file:
            file.write(settings.model_dump_json(indent=2) + "\n")
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(folder / _FILE_NAME)
    except OSError as error:
        raise DealerError(f"Cannot save the settings in {folder}: {error.strerror}.") from error
