"""Finds and reads the cards in one picture."""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from dealer.pictures import Floats, Image
from dealer.vision.geometry import CROP_RANK_HEIGHT, FINDER_RANK_HEIGHT, Pose, crop_index
from dealer.vision.networks import Index, Networks
from dealer.vision.pairing import pair_corners
from dealer.vision.seen import SeenCard

_LONGEST_SEARCH = 2048
_SHORTEST_SEARCH = 20
_MOST_CANDIDATES = 200
_LEAST_PRESENCE = 0.3
_SETTLED = 0.995
# Further looks at a doubtful index: a little nearer or farther, and turned.
_SECOND_LOOKS = (1, cmath.rect(0.9, 0.06), cmath.rect(1.1, -0.06))


@dataclass(frozen=True)
class Area:
    left: int
    top: int
    right: int
    bottom: int

    def __contains__(self, point: complex) -> bool:
        return self.left <= point.real < self.right and self.top <= point.imag < self.bottom

    def grown(self, margin: float, within: Image) -> "Area":
        height, width = within.shape[:2]
        by = round(margin)
        return Area(
            max(0, self.left - by),
            max(0, self.top - by),
            min(width, self.right + by),
            min(height, self.bottom + by),
        )

    def of(self, picture: Image) -> Image:
        return picture[self.top : self.bottom, self.left : self.right]


class Pyramid:
    """A picture and its halvings, each made when first wanted."""

    def __init__(self, picture: Image) -> None:
        self._levels = [picture]

    def level(self, number: int) -> Image:
        while len(self._levels) <= number:
            last = self._levels[-1]
            even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
            small = min(last.shape[:2]) < 2
            self._levels.append(
                last if small else cv2.resize(even, None, None, 0.5, 0.5, cv2.INTER_AREA)
            )
        return self._levels[number]

    def shrunk(self, factor: float, area: Area | None = None) -> tuple[Image, complex]:
        """The area made `factor` times smaller, and where its corner lies in the full picture."""
        number = max(0, math.floor(math.log2(factor)))
        step, source, origin = 2**number, self.level(number), 0j
        if area:
            edges = area.left // step, area.top // step, area.right // step, area.bottom // step
            source, origin = Area(*edges).of(source), complex(*edges[:2]) * step
        scale = step / factor
        if scale != 1 and min(source.shape[:2]) * scale >= 1:
            source = cv2.resize(source, None, None, scale, scale, cv2.INTER_LINEAR)
        return source, origin

    def crop(self, pose: Pose) -> Image:
        """From the sharpest level that will not alias."""
        number = max(0, math.floor(math.log2(pose.height / CROP_RANK_HEIGHT * 1.35)))
        return crop_index(self.level(number), pose.shrunk(2**number))


class Recogniser:
    def __init__(self, networks: Networks | None = None) -> None:
        self._networks = networks or Networks()

    def read_photo(self, picture: Image) -> list[SeenCard]:
        """Searches at every size. Cards come from left to right."""
        factors = every_factor(picture, _LONGEST_SEARCH)
        if max(picture.shape[:2]) <= 640:
            factors.insert(0, 0.6)
        indices = self.indices(Pyramid(picture), factors)
        return sorted(pair_corners(indices), key=lambda card: card.centre.real)

    def spot(self, thumbnail: Image) -> Floats:
        return self._networks.spot(thumbnail)

    def indices(
        self, pyramid: Pyramid, factors: Iterable[float], area: Area | None = None
    ) -> list[Index]:
        """Search the area, shrunk by each factor in turn, and read what is found."""
        candidates = []
        for factor in factors:
            picture, origin = pyramid.shrunk(factor, area)
            if min(picture.shape[:2]) >= _SHORTEST_SEARCH:
                for heat, pose in self._networks.find(picture):
                    full = pose.shrunk(1 / factor)
                    candidates.append((heat, replace(full, centre=full.centre + origin)))
        poses: list[Pose] = []
        for _, pose in sorted(candidates, key=lambda candidate: -candidate[0]):
            if len(poses) < _MOST_CANDIDATES and not any(_alike(pose, kept) for kept in poses):
                poses.append(pose)
        first = [index for index in self._read(pyramid, poses) if index.presence > 0.05]
        return distinct(self._look_again(pyramid, first))

    def _read(self, pyramid: Pyramid, poses: Sequence[Pose]) -> list[Index]:
        return self._networks.read([pyramid.crop(pose) for pose in poses], poses)

    def _look_again(self, pyramid: Pyramid, first: list[Index]) -> list[Index]:
        poses = [
            replace(index.pose, down=index.pose.down * change)
            for index in first
            if index.confidence < _SETTLED
            for change in _SECOND_LOOKS
        ]
        looks, count = self._read(pyramid, poses), len(_SECOND_LOOKS)
        averaged = [_average(looks[n : n + count]) for n in range(0, len(looks), count)]
        return [index for index in first if index.confidence >= _SETTLED] + averaged


def every_factor(picture: Image, longest: int) -> list[float]:
    """Halvings that between them bring every size of index into the finder's range."""
    factor, factors = max(1.0, max(picture.shape[:2]) / longest), []
    while min(picture.shape[:2]) / factor >= _SHORTEST_SEARCH:
        factors.append(factor)
        factor *= 2
    return factors


def factor_for(rank_height: float) -> float:
    return max(0.7, rank_height / FINDER_RANK_HEIGHT)


def distinct(indices: Iterable[Index]) -> list[Index]:
    """One reading for each place: two indices cannot be printed on top of each other."""
    kept: list[Index] = []
    for index in sorted(indices, key=lambda index: -index.confidence):
        if index.presence > _LEAST_PRESENCE and not any(_overlap(index.pose, k.pose) for k in kept):
            kept.append(index)
    return kept


def _alike(one: Pose, other: Pose) -> bool:
    near = abs(one.centre - other.centre) < 0.5 * max(one.height, other.height)
    return near and abs(cmath.log(one.down / other.down)) < 0.6


def _overlap(one: Pose, other: Pose) -> bool:
    return abs(one.centre - other.centre) < 0.65 * max(one.height, other.height)


def _average(looks: Sequence[Index]) -> Index:
    count = len(looks)
    return Index(
        Pose(sum(i.pose.centre for i in looks) / count, sum(i.pose.down for i in looks) / count),
        sum(look.presence for look in looks) / count,
        np.mean([look.ranks for look in looks], axis=0),
        np.mean([look.suits for look in looks], axis=0),
        sum(look.card_centre for look in looks) / count,
    )
