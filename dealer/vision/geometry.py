"""What the networks take and give. Training and reading both build on these definitions."""

from dataclasses import dataclass

import cv2
import numpy as np

from dealer.pictures import Floats, Image

FINDER_STRIDE = 8
FINDER_RANK_HEIGHT = 12.0
"""The middle of the finder's range, in pixels. It is trained on 7 to 21."""
SPOTTER_STRIDE = 4

CROP_SIZE = (64, 56)
CROP_RANK_HEIGHT = 18.0
CROP_RANK_CENTRE = (31.5, 16.0)

# Columns of the reader's output.
IS_INDEX, RANK, SUIT, POSE, CARD_CENTRE = (
    0,
    slice(1, 14),
    slice(14, 18),
    slice(18, 22),
    slice(22, 24),
)
READER_OUTPUTS = 24
CARD_CENTRE_UNIT = 4.0
"""The reader gives the way to the card's centre in units of this many rank heights."""


@dataclass(frozen=True)
class Pose:
    """Where an index lies. Points and vectors are complex numbers, x + yj, in pixels."""

    centre: complex
    down: complex
    """From the top of the rank's letter to its foot."""

    @property
    def height(self) -> float:
        return abs(self.down)

    @property
    def right(self) -> complex:
        return self.down * -1j

    def to_picture(self, local: complex) -> complex:
        """Convert from rank heights to the right of and below the letter."""
        return self.centre + local * self.right

    def to_local(self, point: complex) -> complex:
        return (point - self.centre) / self.right

    def shrunk(self, factor: float) -> "Pose":
        """The same pose in a copy of the picture that is `factor` times smaller."""
        half = 0.5 + 0.5j
        return Pose((self.centre + half) / factor - half, self.down / factor)


def crop_index(picture: Image, pose: Pose) -> Image:
    """The index, upright and at the reader's size. Black marks what lies outside the picture."""
    step = pose.right / CROP_RANK_HEIGHT
    origin = pose.centre - step * complex(*CROP_RANK_CENTRE)
    matrix = np.array([[step.real, -step.imag, origin.real], [step.imag, step.real, origin.imag]])
    return cv2.warpAffine(picture, matrix, CROP_SIZE, flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR)


def crops_to_input(crops: Image) -> Floats:
    """Even out exposure and tint, so that a dim or coloured light reads like any other."""
    batch = crops.astype(np.float32)
    middle = batch[:, 4:48:2, 20:44:2]
    batch /= middle.mean(axis=(1, 2), keepdims=True) + 8
    batch -= middle.mean(axis=(1, 2, 3), keepdims=True)
    batch /= middle.std(axis=(1, 2, 3), keepdims=True) + 0.03
    return np.clip(batch, -6, 6, out=batch).transpose(0, 3, 1, 2)


def pictures_to_input(pictures: Image) -> Floats:
    """A square root lifts dim corners without a gain that would depend on the rest of the frame."""
    batch: Floats = np.sqrt(pictures, dtype=np.float32)
    batch *= 0.25
    batch -= 2.5
    return batch.transpose(0, 3, 1, 2)
