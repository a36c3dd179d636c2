"""A scripted clip: sprites that move between key frames over a cloth."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from random import Random

import cv2
import numpy as np

from dealer.pictures import Floats, Image
from dealer.scenes.paint import Point, Sprite, placement, rotation

FRAME_RATE = 30
_MID_GREY = 128
_PHONE_PIXELS = 1.5


@dataclass(frozen=True)
class Key:
    time: float
    x: float
    y: float
    angle: float = 0


@dataclass(frozen=True)
class Actor:
    """In the picture from its first key frame to its last."""

    sprite: Sprite
    keys: Sequence[Key]
    scale: float
    anchor: Point
    layer: int = 0

    def at(self, time: float) -> tuple[float, float, float]:
        for a, b in pairwise(self.keys):
            if time < b.time:
                done = max(0, time - a.time) / max(b.time - a.time, 1e-9)
                x, y = a.x + (b.x - a.x) * done, a.y + (b.y - a.y) * done
                return x, y, a.angle + (b.angle - a.angle) * done
        return self.keys[-1].x, self.keys[-1].y, self.keys[-1].angle


def _cel(
    sprite: Sprite, scale: float, anchor: Point, angle: float, motion: tuple[int, int]
) -> tuple[Image, Image, Floats]:
    """The sprite turned and smeared, how much shows through it, and its corner from the anchor."""
    linear, width, height = rotation(angle) * scale, sprite.width, sprite.height
    corners = (np.array([(0, 0), (width, 0), (width, height), (0, height)]) - anchor) @ linear.T
    margin = 2 + np.abs(motion)
    corner = np.floor(corners.min(axis=0) - margin).astype(int)
    columns, rows = (corners.max(axis=0) + margin - corner).astype(int)
    colours = np.zeros((rows, columns, 3), np.uint8)
    alpha = sprite.lay(colours, placement(linear, anchor, tuple(-corner)), motion)
    x, y, columns, rows = cv2.boundingRect(alpha)
    used = np.s_[y : y + max(rows, 1), x : x + max(columns, 1)]
    return colours[used], cv2.merge([255 - alpha[used]] * 3), corner + np.array((x, y))


class Film:
    def __init__(self, rng: Random, cloth: Image, shutter: float = 1 / 500) -> None:
        self.height, self.width = cloth.shape[:2]
        self._rng, self._cloth, self._shutter = rng, cloth, shutter
        noise = np.random.default_rng(rng.getrandbits(32))
        # One tall sheet of grain, of which each frame gets another part.
        grain = noise.standard_normal((self.height + 64, self.width, 3), np.float32)
        self._grain = cv2.convertScaleAbs(grain, alpha=2, beta=_MID_GREY)
        self._actors: list[Actor] = []
        self._lighting: list[tuple[float, float, float]] = []
        self._cel = lru_cache(maxsize=24)(_cel)
        self._lens: Floats | None = None
        self._shot = 0

    def add(self, actor: Actor) -> None:
        self._actors.append(actor)
        self._actors.sort(key=lambda actor: actor.layer)

    def relight(self, start: float, end: float, gain: float) -> None:
        self._lighting.append((start, end, gain))

    def prop_camera(self, degrees: float) -> None:
        """See the cloth as a propped phone would, at 1.5 times the size; 90 is overhead."""
        distance, slant = 0.85 * self.width, math.radians(degrees)
        centred = np.array([(1, 0, -self.width / 2), (0, 1, -self.height / 2), (0, 0, 1)])
        seen = np.array([(1, 0, 0), (0, math.sin(slant), 0), (0, -math.cos(slant) / distance, 1)])
        on_sensor = np.diag([_PHONE_PIXELS, _PHONE_PIXELS, 1]) @ np.linalg.inv(centred)
        self._lens = on_sensor @ np.diag([0.9, 0.9, 1]) @ seen @ centred

    def frames(self, until: float, every: int = 1) -> Iterator[tuple[float, Image]]:
        """Carries on from where the last call stopped, so a film can be scripted as it runs."""
        while (time := self._shot / FRAME_RATE) < until:
            self._actors = [actor for actor in self._actors if actor.keys[-1].time >= time]
            canvas = self._cloth.copy()
            for actor in self._actors:
                if actor.keys[0].time <= time:
                    self._draw(actor, canvas, time)
            gain = math.prod(gain for start, end, gain in self._lighting if start <= time < end)
            grain = self._grain[self._shot * 37 % 64 :][: self.height]
            self._shot += every
            flickering = gain * self._rng.uniform(0.98, 1.02)
            cv2.addWeighted(canvas, flickering, grain, 1, -_MID_GREY, canvas)
            if self._lens is not None:
                size = round(self.width * _PHONE_PIXELS), round(self.height * _PHONE_PIXELS)
                beyond = canvas[-1, 0].tolist()
                canvas = cv2.warpPerspective(canvas, self._lens, size, borderValue=beyond)
            yield time, canvas

    def _draw(self, actor: Actor, canvas: Image, time: float) -> None:
        (x, y, angle), before = actor.at(time), actor.at(time - self._shutter)
        motion = round(x - before[0]), round(y - before[1])
        colours, through, corner = self._cel(actor.sprite, actor.scale, actor.anchor, angle, motion)
        left, top = round(x + corner[0]), round(y + corner[1])
        bottom, right = max(0, top + colours.shape[0]), max(0, left + colours.shape[1])
        area = canvas[max(0, top) : bottom, max(0, left) : right]
        if area.size:
            row, column = max(0, -top), max(0, -left)
            part = np.s_[row : row + area.shape[0], column : column + area.shape[1]]
            cv2.add(cv2.multiply(area, through[part], scale=1 / 255), colours[part], area)
