"""Array types and small helpers shared by everything that handles pictures."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

# OpenCV's stubs return a union of integer and float arrays, so these cannot name a dtype.
Image = NDArray[Any]
"""8-bit pixels: BGR, BGRA, or one channel for a mask."""
Floats = NDArray[Any]


def fitted(picture: Image, longest: float, *, enlarge: bool = False) -> Image:
    """A copy whose longer side is at most that long."""
    height, width = picture.shape[:2]
    scale = longest / max(height, width, 1 if enlarge else longest)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    # Averaging is slow, and needed only where pixels would otherwise be skipped.
    return cv2.resize(
        picture, size, None, 0, 0, cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR
    )


def to_jpeg(picture: Image, quality: int = 80) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def from_jpeg(jpeg: bytes) -> Image | None:
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
