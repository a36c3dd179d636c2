"""Reads a stream of frames cheaply: only where the picture changed, at the index size in use."""

from collections import deque
from dataclasses import dataclass, replace
from statistics import median

import cv2
import numpy as np

from dealer.pictures import Floats, Image
from dealer.vision.networks import Index
from dealer.vision.pairing import Pair, group_corners
from dealer.vision.pyramid import Area, Pyramid
from dealer.vision.recogniser import Recogniser, distinct, every_factor, factor_for
from dealer.vision.seen import SeenCard

_THUMBNAIL = 192
_LONGEST_SEARCH = 1280
_CHANGE = 14
_WIDE_SEARCH_EVERY = 0.3


@dataclass(frozen=True)
class Glance:
    """What one frame shows."""

    time: float
    frame: Image
    thumbnail: Image
    cards: list[SeenCard]
    faces: Floats
    """For each pixel of the thumbnail, the chance that it shows a card's face."""
    backs: Floats
    card_area: float | None
    """Of the cards read lately, in square pixels of the frame."""

    @property
    def scale(self) -> float:
        """Pixels of the frame to one of the thumbnail."""
        return float(self.frame.shape[1] / self.thumbnail.shape[1])

    def footprint(self, *cards: SeenCard, scale: float = 1) -> Image:
        """A mask, of the thumbnail's size, of where those cards lie."""
        mask = np.zeros(self.thumbnail.shape[:2], np.uint8)
        for card in cards:
            points = np.array([(p.real, p.imag) for p in card.outline(scale)]) / self.scale
            cv2.fillConvexPoly(mask, np.rint(points).astype(np.int32), 1)
        return mask.astype(bool)


class Watcher:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._last: Glance | None = None
        self._indices: list[Index] = []
        self._joins: dict[Pair, float] = {}
        self._searched: Image | None = None
        self._recent: deque[SeenCard] = deque(maxlen=15)
        self._searched_wide_at = -float("inf")
        self._owes_wide_search = False

    def look(self, frame: Image, time: float, *, closely: bool = False) -> Glance:
        """With `closely`, cards are read again even if nothing moved."""
        pyramid = Pyramid(frame)
        thumbnail, _ = pyramid.shrunk(max(1, max(frame.shape[:2]) / _THUMBNAIL))
        changed = self._changed(thumbnail)
        if self._last and closely:
            changed |= self._last.footprint(*self._last.cards)
        wide_due = time - self._searched_wide_at > _WIDE_SEARCH_EVERY
        if self._last and not changed.any() and not (self._owes_wide_search and wide_due):
            return replace(self._last, time=time, frame=frame, thumbnail=thumbnail)

        faces, backs = self._recogniser.spot(thumbnail)
        area = median(card.area for card in self._recent) if self._recent else None
        glance = Glance(time, frame, thumbnail, [], faces, backs, area)
        if changed.any():
            # Until a card has been read, its size is unknown and every search must be wide.
            wide = not self._recent and (wide_due or bool((faces > 0.5).any()))
            glance = self._search(pyramid, glance, changed, wide=wide)
        elif self._last:
            glance = replace(glance, cards=self._last.cards)

        # A face with no index on it may be a card at another distance from the camera.
        unexplained = _opened((faces > 0.5) & ~glance.footprint(*glance.cards, scale=1.3), 5)
        self._owes_wide_search = self._searched_wide_at != time and bool(unexplained.any())
        if self._owes_wide_search and wide_due:
            glance = self._search(pyramid, glance, unexplained, wide=True)
            self._owes_wide_search = False
        self._recent.extend(card for card in glance.cards if card.reading.sure)
        self._last = glance
        return glance

    def _changed(self, thumbnail: Image) -> Image:
        """Against what was last searched, so that a slow drift is noticed in the end."""
        smooth = cv2.blur(thumbnail, (2, 2))
        if self._searched is None:
            self._searched = smooth
            return np.ones(thumbnail.shape[:2], bool)
        # Flicker and a camera's own exposure steps change every pixel and move nothing.
        gain = np.clip((np.mean(smooth) + 1) / (np.mean(self._searched) + 1), 0.93, 1.07)
        difference = np.minimum(
            cv2.absdiff(smooth, self._searched),
            cv2.absdiff(smooth, cv2.convertScaleAbs(self._searched, alpha=float(gain))),
        )
        bar = _CHANGE * np.clip(smooth.max() / 160, 0.35, 1)
        changed = _opened(largest_channel(difference) > bar, 2)
        if changed.any():
            box = _bounds(changed, 1)
            box.of(self._searched)[:] = box.of(smooth)
        return changed

    def _search(self, pyramid: Pyramid, glance: Glance, where: Image, *, wide: bool) -> Glance:
        frame = glance.frame
        if wide:
            self._searched_wide_at = glance.time
            factors, height = every_factor(frame, _LONGEST_SEARCH), max(frame.shape[:2]) / 25
        elif self._recent:
            height = median(card.corners[0].pose.height for card in self._recent)
            factors = [factor_for(height)]
        else:
            factors, height = [], 0
        renewed = _bounds(where, glance.scale).grown(height * 1.5, frame)
        found = self._recogniser.indices(pyramid, factors, renewed.grown(height * 2, frame))
        kept = [index for index in self._indices if index.pose.centre not in renewed]
        found = [index for index in found if index.pose.centre in pyramid.whole]
        self._indices = distinct(kept + found)
        self._joins = self._recogniser.joins(pyramid, self._indices, self._joins)
        return replace(glance, cards=group_corners(self._indices, self._joins))


def largest_channel(picture: Image) -> Image:
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)


def _opened(mask: Image, size: int) -> Image:
    """Without its specks and threads."""
    kernel = np.ones((size, size), np.uint8)
    return cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, kernel).astype(bool)


def _bounds(mask: Image, scale: float) -> Area:
    x, y, width, height = cv2.boundingRect(mask.astype(np.uint8))
    return Area(*(round(edge * scale) for edge in (x, y, x + width, y + height)))
