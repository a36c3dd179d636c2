"""A scripted clip: sprites that move between key frames over a cloth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from dealer.pictures import Image
from dealer.scenes.paint import Point, Sprite, placement, rotation

FRAME_RATE = 30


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
        times = [key.time for key in self.keys]
        tracks = zip(*((key.x, key.y, key.angle) for key in self.keys), strict=True)
        x, y, angle = (float(np.interp(time, times, track)) for track in tracks)
        return x, y, angle

    def draw(self, canvas: Image, time: float, shutter: float) -> None:
        x, y, angle = self.at(time)
        before = self.at(time - shutter)
        motion = x - before[0], y - before[1]
        matrix = placement(rotation(angle) * self.scale, self.anchor, (x, y))
        width, height = self.sprite.width, self.sprite.height
        corners = matrix @ np.array([(0, width, width, 0), (0, 0, height, height), (1, 1, 1, 1)])
        margin = 2 + np.abs(motion)
        left, top = np.maximum(0, corners.min(axis=1) - margin).astype(int)
        right, bottom = np.maximum(0, corners.max(axis=1) + margin).astype(int)
        area = canvas[top:bottom, left:right]
        if area.size:
            self.sprite.lay(area, matrix - np.array([(0, 0, left), (0, 0, top)]), motion)


class Film:
    def __init__(self, rng: Random, cloth: Image, shutter: float = 1 / 500) -> None:
        self.height, self.width = cloth.shape[:2]
        self._rng, self._cloth, self._shutter = rng, cloth, shutter
        noise = np.random.default_rng(rng.getrandbits(32))
        self._grain = noise.normal(0, 2, (5, *cloth.shape)).astype(np.int8)
        self._actors: list[Actor] = []
        self._lighting: list[tuple[float, float, float]] = []
        self._shot = 0

    def add(self, actor: Actor) -> None:
        self._actors.append(actor)
        self._actors.sort(key=lambda actor: actor.layer)

    def relight(self, start: float, end: float, gain: float) -> None:
        self._lighting.append((start, end, gain))

    def frames(self, until: float, every: int = 1) -> Iterator[tuple[float, Image]]:
        """Carries on from where the last call stopped, so a film can be scripted as it runs."""
        while (time := self._shot / FRAME_RATE) < until:
            self._actors = [actor for actor in self._actors if actor.keys[-1].time >= time]
            canvas = self._cloth.copy()
            for actor in self._actors:
                if actor.keys[0].time <= time:
                    actor.draw(canvas, time, self._shutter)
            gains = [gain for start, end, gain in self._lighting if start <= time < end]
            lit = cv2.convertScaleAbs(canvas, alpha=np.prod(gains) * self._rng.uniform(0.98, 1.02))
            self._shot += every
            yield time, cv2.add(lit, self._grain[self._shot % len(self._grain)], dtype=cv2.CV_8U)
