"""This machine's camera and zones: one validated file in the data folder. Flags override it."""

import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from dealer.errors import BadInput, DealerError, explain
from dealer.text import decode_text

View = Literal["shoe", "table"]
Side = Literal["left", "right", "top", "bottom"]
Box = tuple[float, float, float, float]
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
    overdraw_seconds: Seconds = 3
    packs_asked: bool = False

    @property
    def zones(self) -> dict[str, Box]:
        return {"player": _HALVES[self.player_side], "banker": _HALVES[_OPPOSITE[self.player_side]]}

    def changed(self, changes: dict[str, object]) -> "Settings":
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
