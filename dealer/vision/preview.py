"""The camera's picture with what is being read drawn on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from dealer.pictures import Image
from dealer.vision.seen import SeenCard
from dealer.vision.table_view import Zones

_LONGEST = 720
_SURE, _UNSURE, _ZONE = (120, 230, 110), (40, 190, 255), (235, 235, 235)


@dataclass(frozen=True, eq=False)
class Preview:
    frame: Image
    cards: Sequence[SeenCard]
    zones: Zones

    @cached_property
    def jpeg(self) -> bytes:
        """Drawn only if somebody looks, and once however many do."""
        scale = _LONGEST / max(self.frame.shape[:2])
        picture = cv2.resize(self.frame, None, None, scale, scale, cv2.INTER_LINEAR)
        height, width = picture.shape[:2]
        for name, (left, top, right, bottom) in self.zones.items():
            near, far = (int(left * width), int(top * height)), (right * width, bottom * height)
            cv2.rectangle(picture, near, (int(far[0]), int(far[1])), _ZONE, 1)
            _label(picture, name.title(), complex(near[0] + 4, far[1] - 4), _ZONE)
        for card in self.cards:
            colour = _SURE if card.reading.sure else _UNSURE
            outline = [point * scale for point in card.outline()]
            points = np.array([(point.real, point.imag) for point in outline], np.int32)
            cv2.polylines(picture, [points], True, colour, 2, cv2.LINE_AA)
            name = str(card.best).replace("T", "10") + ("" if card.reading.sure else "?")
            _label(picture, name, complex(*points.min(axis=0)), colour)
        return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 78])[1].tobytes()


def _label(picture: Image, text: str, at: complex, colour: tuple[int, int, int]) -> None:
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_DUPLEX, 0.8, 1)
    x, y = max(0, int(at.real)), max(height + 8, int(at.imag))
    cv2.rectangle(picture, (x, y - height - 8), (x + width + 8, y), colour, -1)
    cv2.putText(
        picture, text, (x + 4, y - 5), cv2.FONT_HERSHEY_DUPLEX, 0.8, (0, 0, 0), 1, cv2.LINE_AA
    )
