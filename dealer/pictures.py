"""Array types shared by everything that handles pictures."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's stubs return a union of integer and float arrays, so these cannot name a dtype.
Image = NDArray[Any]
"""8-bit pixels: BGR, BGRA, or one channel for a mask."""
Floats = NDArray[Any]
