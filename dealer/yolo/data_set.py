"""Writes a data set in Ultralytics' layout."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from dealer.errors import BadInput
from dealer.pictures import to_jpeg
from dealer.rules.cards import PACK
from dealer.store.deck import Confirmed
from dealer.yolo.pictures import Mark, Scene

_VIEWS_OF_A_CAPTURE = 4
_KEPT_FOR_CHECKING = 10
"""One picture in so many."""


def holds_data_set(folder: Path) -> bool:
    """One that has not been trained on yet. Any other folder that is in use is refused."""
    try:
        names = {file.name for file in folder.iterdir()}
    except FileNotFoundError:
        return False
    except OSError as error:
        raise BadInput(f"Cannot use {folder}: {error.strerror}.") from error
    if names and ("data.yaml" not in names or "detector.pt" in names):
        raise BadInput(f"{folder} is not empty. Name a new folder.")
    return bool(names)


def write_data_set(
    folder: Path, pictures: int, side: int, captures: Sequence[Confirmed]
) -> Iterator[Path]:
    """Yields each picture as it is written. The host's captures all go to training."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(pictures):
            scene = Scene(Random(number), side)
            scene.deal()
            part = "train" if number % _KEPT_FOR_CHECKING else "val"
            yield _save(folder, part, f"drawn-{number}", scene, side)
        for number, confirmed in enumerate(list(captures) * _VIEWS_OF_A_CAPTURE):
            scene = Scene(Random(-number - 1), side)
            scene.paste(confirmed.card, confirmed.capture)
            yield _save(folder, "train", f"own-{number}", scene, side)
        # JSON is YAML too. With no path in it, the folder can be moved to another machine.
        described = {"train": "images/train", "val": "images/val", "names": list(map(str, PACK))}
        (folder / "data.yaml").write_text(json.dumps(described) + "\n")
    except OSError as error:
        raise BadInput(f"Cannot write in {folder}: {error.strerror}.") from error


def count_pictures(pictures: int, captures: Sequence[Confirmed]) -> int:
    return pictures + _VIEWS_OF_A_CAPTURE * len(captures)


def _save(folder: Path, part: str, name: str, scene: Scene, side: int) -> Path:
    picture, labels = folder / f"images/{part}/{name}.jpg", folder / f"labels/{part}/{name}.txt"
    for file in (picture, labels):
        file.parent.mkdir(parents=True, exist_ok=True)
    picture.write_bytes(to_jpeg(scene.photograph(), 90))
    labels.write_text("".join(_label(mark, side) for mark in scene.marks))
    return picture


def _label(mark: Mark, side: int) -> str:
    xs, ys = [p.real / side for p in mark.points], [p.imag / side for p in mark.points]
    box = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, max(xs) - min(xs), max(ys) - min(ys)
    return f"{PACK.index(mark.card)} {' '.join(f'{share:.5f}' for share in box)}\n"
