"""Runs the four shipped networks."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import onnxruntime

from dealer.errors import DealerError
from dealer.paths import MODELS
from dealer.pictures import Floats, Image
from dealer.vision import geometry
from dealer.vision.geometry import Pose

_LEAST_HEAT = 0.2
_SPOTTER_MULTIPLE = 16


class Candidate(NamedTuple):
    heat: float
    pose: Pose


@dataclass(frozen=True, eq=False)
class Index:
    """One corner of a card, as read."""

    pose: Pose
    presence: float
    """The chance that this is an index at all."""
    ranks: Floats
    suits: Floats
    card_centre: complex

    @property
    def confidence(self) -> float:
        return float(self.presence * self.ranks.max() * self.suits.max())

    @property
    def to_centre(self) -> complex:
        """The way to the card's centre, in rank heights to the right and down."""
        return self.pose.to_local(self.card_centre)


def softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Floats = raised / raised.sum(axis=-1, keepdims=True)
    return chances


def _sigmoid(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
    return chances


class _Network:
    def __init__(self, file: Path) -> None:
        if not file.is_file():
            raise DealerError(f"The model file {file} is missing. Install Dealer again.")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        # Inputs change size from frame to frame, and an arena would keep the largest for good.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])

    def run(self, batch: Floats) -> Floats:
        output: Floats = self._session.run(None, {"pictures": batch})[0]
        return output


class Networks:
    def __init__(self, folder: Path = MODELS) -> None:
        self._finder = _Network(folder / "finder.onnx")
        self._reader = _Network(folder / "reader.onnx")
        self._joiner = _Network(folder / "joiner.onnx")
        self._spotter = _Network(folder / "spotter.onnx")

    def find(self, picture: Image) -> list[Candidate]:
        """Likely indices whose rank is 7 to 21 pixels high."""
        output = self._finder.run(geometry.pictures_to_input(picture[None]))[0]
        heat = _sigmoid(output[0])
        peaks = (heat > _LEAST_HEAT) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8)))
        found = []
        for row, column in zip(*np.nonzero(peaks), strict=True):
            dx, dy, down_x, down_y, size = output[1:, row, column].tolist()
            centre = complex(column + dx, row + dy) * geometry.FINDER_STRIDE
            height = geometry.FINDER_RANK_HEIGHT * float(np.exp(size / 2))
            down = cmath.rect(height, cmath.phase(complex(down_x, down_y)))
            found.append(Candidate(float(heat[row, column]), Pose(centre, down)))
        return found

    def read(self, crops: Sequence[Image], candidates: Sequence[Candidate]) -> list[Index]:
        """Each index comes back with its pose corrected."""
        if not crops:
            return []
        output = self._reader.run(geometry.crops_to_input(np.stack(crops)))
        # The finder sees more of the surroundings, so its doubt counts against the reader's word.
        heats = np.minimum([candidate.heat for candidate in candidates], 0.5)
        presences = _sigmoid(output[:, geometry.IS_INDEX] + 3 * np.log(heats / (1 - heats)))
        ranks, suits = softmax(output[:, geometry.RANK]), softmax(output[:, geometry.SUIT])
        indices = []
        for n, (_, pose) in enumerate(candidates):
            shift, turn = (complex(*pair) for pair in output[n, geometry.POSE].reshape(2, 2))
            corrected = Pose(pose.to_picture(shift), pose.down * cmath.exp(turn))
            to_centre = complex(*output[n, geometry.CARD_CENTRE]) * geometry.CARD_CENTRE_UNIT
            centre = pose.to_picture(to_centre)
            indices.append(Index(corrected, float(presences[n]), ranks[n], suits[n], centre))
        return indices

    def join(self, crops: Sequence[Image]) -> list[float]:
        """For each picture of two indices, the log odds that they lie on one card."""
        if not crops:
            return []
        return list(map(float, self._joiner.run(geometry.crops_to_input(np.stack(crops)))[:, 0]))

    def spot(self, picture: Image) -> Floats:
        """Two planes of the picture's size: the chance of a card's face, and of a card's back."""
        height, width = picture.shape[:2]
        below, right = -height % _SPOTTER_MULTIPLE, -width % _SPOTTER_MULTIPLE
        padded = cv2.copyMakeBorder(picture, 0, below, 0, right, cv2.BORDER_REPLICATE)
        planes = _sigmoid(self._spotter.run(geometry.pictures_to_input(padded[None]))[0])
        size = width + right, height + below
        return np.stack([cv2.resize(plane, size)[:height, :width] for plane in planes])
