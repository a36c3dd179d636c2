"""Adds up what many frames say about one card."""

from collections import Counter

import cv2
import numpy as np

from dealer.pictures import Image
from dealer.rules.cards import PACK, Card
from dealer.sightings import Reading
from dealer.vision.pyramid import Area
from dealer.vision.seen import SeenCard, reading_from, value_chance

_PICTURE_SIDE = 280
_AGREEMENT = 0.9
_FLAWLESS = 0.995


class Evidence:
    """Neighbouring frames share their mistakes, so chances are averaged, never multiplied.

    A card is sure when enough sure looks agree and the looks as a whole bear them out.
    """

    def __init__(self) -> None:
        self._sum = np.zeros(len(PACK))
        self._votes: Counter[Card] = Counter()
        self._value_votes: Counter[int] = Counter()
        self._clearest = -1.0
        self._picture: Image | None = None
        self.looks = 0
        self.has_a_flawless_look = False
        self.presence = 0.0

    def add(self, seen: SeenCard, frame: Image) -> None:
        clarity = seen.area / frame.size / 10
        if seen.corners:
            self.looks += 1
            self.presence = max(self.presence, seen.presence)
            clarity = seen.presence * float(seen.chances.max())
            self.has_a_flawless_look |= clarity > _FLAWLESS
            self._sum += seen.chances * clarity**4
            clear_corners = sum(corner.confidence > 0.97 for corner in seen.corners)
            weight = 2 if clear_corners > 1 else 1
            self._votes[seen.best] += weight * seen.reading.sure
            self._value_votes[seen.best.value] += weight * seen.reading.value_sure
            clarity += len(seen.corners) / 100
        if clarity > self._clearest:
            self._clearest = clarity
            x, y = round(seen.centre.real), round(seen.centre.imag)
            self._picture = Area(x, y, x, y).grown(seen.radius * 1.15, frame).of(frame).copy()

    def absorb(self, other: "Evidence") -> None:
        self._sum += other._sum
        self._votes.update(other._votes)
        self._value_votes.update(other._value_votes)
        self.looks += other.looks

    def reading(self, votes_needed: int = 2) -> Reading:
        if not self.looks:
            return Reading()
        chances = self._sum / self._sum.sum()
        best = PACK[chances.argmax()]
        return reading_from(
            chances,
            sure=self._votes[best] >= votes_needed and bool(chances.max() > _AGREEMENT),
            value_sure=self._value_votes[best.value] >= max(2, votes_needed)
            and value_chance(chances) > _AGREEMENT,
        )

    def chance_of(self, other: "Evidence | SeenCard") -> float:
        """How likely it is that the two have one name. With nothing read, anything is possible."""
        if not self.looks or not (other.looks if isinstance(other, Evidence) else other.corners):
            return 1.0
        theirs = other._sum / other._sum.sum() if isinstance(other, Evidence) else other.chances
        return float(self._sum @ theirs / self._sum.sum())

    def contradicts(self, seen: SeenCard) -> bool:
        return seen.reading.sure and self._votes.total() > 0 and self.chance_of(seen) < 0.02

    def picture(self) -> bytes | None:
        if self._picture is None or not self._picture.size:
            return None
        return to_jpeg(self._picture, _PICTURE_SIDE)


def to_jpeg(picture: Image, longest: int) -> bytes:
    height, width = picture.shape[:2]
    scale = min(1, longest / max(height, width))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    smaller = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", smaller, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
