"""Remembers the scene without cards, to tell a card that has gone from one that is covered."""

from collections.abc import Sequence

import cv2
import numpy as np

from dealer.pictures import Image
from dealer.vision.glance import Glance
from dealer.vision.masks import largest_channel, opened
from dealer.vision.seen import SeenCard

_LEARNING_SECONDS = 1.5
_SURELY_A_CARD = 0.8
"""The flat of a hand can score a little over a half."""
_LEAST_SHARE_OF_FRAME = 0.004
_LEAST_SHARE_OF_CARD = 0.3


class Cloth:
    def __init__(self, first: Glance) -> None:
        self._bare = first.thumbnail.copy()
        self._known = ~first.footprint(*first.cards, scale=1.25)
        self._steady = first.thumbnail.copy()
        self._steady_since = np.full(self._known.shape, first.time)
        self._learned_at = first.time
        self._unlike: tuple[Glance, Image] | None = None

    def reshape(self, like: Image) -> None:
        size = like.shape[1::-1]
        self._bare, self._steady = cv2.resize(self._bare, size), cv2.resize(self._steady, size)
        self._known = (
            cv2.resize(self._known.view(np.uint8), size, None, 0, 0, cv2.INTER_NEAREST) > 0
        )
        self._steady_since = np.full(self._known.shape, self._learned_at)

    def learn(self, glance: Glance, occupied: Sequence[SeenCard]) -> None:
        """Take in whatever has kept still for a while, except under the `occupied` places."""
        if glance.time - self._learned_at < 0.2:
            return
        self._learned_at = glance.time
        moved = _differs(glance.thumbnail, self._steady)
        cv2.copyTo(glance.thumbnail, moved.view(np.uint8), self._steady)
        self._steady_since[moved] = glance.time
        ready = (glance.time - self._steady_since > _LEARNING_SECONDS) | ~self._known
        ready &= ~glance.footprint(*occupied, *glance.cards, scale=1.25)
        cv2.copyTo(glance.thumbnail, ready.astype(np.uint8), self._bare)
        self._known |= ready

    def is_bare(self, glance: Glance, place: SeenCard) -> bool:
        """True only if the cloth itself shows there: not a hand, darkness, glare or a card."""
        inside = glance.footprint(place, scale=0.9)
        if not inside.any():
            return True
        if (np.maximum(glance.faces, glance.backs)[inside] > 0.5).mean() > 0.25 and (
            self._unlike_cloth(glance)[inside].mean() > 0.1
        ):
            return False
        if self._known[inside].mean() > 0.5 and self._unlike_cloth(glance)[inside].mean() < 0.2:
            return True
        # What lay under a card that was there from the start is guessed from what lies around it.
        around = glance.footprint(place, scale=1.8) & ~inside & self._known
        if not around.any():
            return False
        colour = np.median(self._bare[around], axis=0).astype(np.uint8)
        patch = glance.thumbnail[inside][None]
        return bool(_differs(patch, np.full_like(patch, colour)).mean() < 0.2)

    def unread_shapes(self, glance: Glance, explained: Sequence[SeenCard]) -> list[SeenCard]:
        """Card-like things that are neither part of the scene nor one of the `explained` cards."""
        chance = glance.faces + glance.backs
        cardlike = chance > 0.5
        if not cardlike.any():
            return []
        mask = opened(cardlike & ~glance.footprint(*explained, scale=1.2), 3)
        if not mask.any():
            return []
        new = self._unlike_cloth(glance)
        count, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
        shapes = []
        for label in range(1, count):
            blob = labels == label
            large = stats[label, cv2.CC_STAT_AREA] >= 16
            if large and chance[blob].mean() > _SURELY_A_CARD and new[blob].mean() > 0.25:
                face_down = bool(glance.backs[blob].sum() > glance.faces[blob].sum())
                shapes.append(_as_card(blob, glance.scale, face_down))
        return shapes

    def _unlike_cloth(self, glance: Glance) -> Image:
        if not self._unlike or self._unlike[0] is not glance:
            self._unlike = glance, self._compare(glance)
        return self._unlike[1]

    def _compare(self, glance: Glance) -> Image:
        """Allows for a lamp being switched, and for the camera's own changes of exposure."""
        ratios = (glance.thumbnail[::4, ::4, 1] + 1.0) / (self._bare[::4, ::4, 1] + 1.0)
        middle = float(np.partition(ratios.ravel(), ratios.size // 2)[ratios.size // 2])
        # Beyond these bounds the picture is black or burnt out, and shows nothing either way.
        level = max(cv2.mean(self._bare)) + 1
        gain = min(max(middle, min(0.7, 22 / level)), max(1, 200 / level))
        exposed = cv2.convertScaleAbs(self._bare, alpha=gain)
        unlike = _differs(glance.thumbnail, self._bare) & _differs(glance.thumbnail, exposed)
        either: Image = unlike | ~self._known
        return either


def is_card_sized(shape: SeenCard, glance: Glance) -> bool:
    frame_area = glance.frame.shape[0] * glance.frame.shape[1]
    if glance.card_area is None:
        return bool(shape.area > _LEAST_SHARE_OF_FRAME * frame_area)
    return bool(shape.area > _LEAST_SHARE_OF_CARD * min(glance.card_area, frame_area))


def _differs(picture: Image, reference: Image) -> Image:
    bar = cv2.convertScaleAbs(largest_channel(reference), alpha=0.14, beta=8)
    differs: Image = largest_channel(cv2.absdiff(picture, reference)) > bar
    return differs


def _as_card(blob: Image, scale: float, face_down: bool) -> SeenCard:
    outlines, _ = cv2.findContours(blob.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    box = cv2.boxPoints(cv2.minAreaRect(outlines[0]))
    a, b, c, _ = (complex(*point) * scale for point in box)
    across, along = sorted(((b - a) / 2, (c - b) / 2), key=abs)
    return SeenCard((a + c) / 2, across, along, face_down=face_down)
