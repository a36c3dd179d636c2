"""Rank letters and suit signs drawn from strokes and curves, so that no font is needed."""

from random import Random

import cv2
import numpy as np

from dealer.pictures import Floats, Image

RANK_LABELS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
FRENCH_LABELS = {"A": "1", "J": "V", "Q": "D", "K": "R"}
_SIZE = 96

Stroke = list[tuple[float, float]]


def trim(mask: Image) -> Image:
    x, y, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return mask[y : y + height, x : x + width]


def _letter_strokes(rng: Random) -> dict[str, list[Stroke]]:
    """One hand of lettering in the unit square, from round and plain to boxy with serifs."""
    squareness, r = rng.uniform(0.6, 1.0), rng.uniform(0.2, 0.36)
    has_serifs = rng.random() < 0.65

    def arc(x: float, y: float, rx: float, ry: float, start: float, end: float) -> Stroke:
        angles = np.radians(np.linspace(start, end, 28))
        dx, dy = (np.sign(v) * np.abs(v) ** squareness for v in (np.cos(angles), np.sin(angles)))
        return list(zip(x + rx * dx, y + ry * dy, strict=True))

    def serifs(*feet: tuple[float, float]) -> list[Stroke]:
        return [[(x - 0.19, y), (x + 0.19, y)] for x, y in feet] if has_serifs else []

    tick = 0.13 if has_serifs else 0.0
    oval = [*arc(0.5, r, 0.5, r, 180, 360), *arc(0.5, 1 - r, 0.5, r, 0, 180), (0, r)]
    stem = rng.choice([arc(0.5, r, 0.5, r, 325, 180), arc(0.75, 0.62, 0.75, 0.62, 270, 180)])
    six = [*stem, *arc(0.5, 0.69, 0.5, 0.31, 180, -180)]
    round_three = [*arc(0.48, 0.23, 0.46, 0.23, 195, 450), *arc(0.5, 0.73, 0.5, 0.27, 270, 520)]
    flat_three = [(0.03, tick), (0.03, 0), (0.95, 0), *arc(0.5, 0.7, 0.5, 0.3, 255, 520)]
    tails: list[Stroke] = [
        [(0.5, 0.7), (1.15, 1.04)],
        [(-0.15, 0.7), (0.3, 0.66), (0.65, 0.8), (0.95, 1.02), (1.2, 1.0)],
        [(0.55, 0.85), (0.75, 1.12), (1.1, 1.14)],
    ]
    flag: list[Stroke] = [[(-0.85, 0.14), (-0.55, 0)]] if rng.random() < 0.3 else []
    spine: Stroke = [(0.1, 0), (0.1, 1)]
    return {
        "A": [[(0, 1), (0.5, 0), (1, 1)], [(0.17, 0.7), (0.83, 0.7)], *serifs((0, 1), (1, 1))],
        "2": [[*arc(0.5, 0.25, 0.48, 0.25, 170, 395), (0.1, 0.8), (0, 1), (1, 1), (1, 1 - tick)]],
        "3": [rng.choice([round_three, flat_three])],
        "4": [[(0.75, 1), (0.75, 0), (-0.05, 0.7), (1.05, 0.7)], *serifs((0.75, 1))],
        "5": [[(0.92, 0), (0.08, 0), *arc(0.5, 0.67, 0.5, 0.33, 215, 520)]],
        "6": [six],
        "7": [[(0, tick), (0, 0), (1, 0), (rng.uniform(0.5, 0.68), 0.5), (0.36, 1)]],
        "8": [arc(0.5, 0.23, 0.44, 0.23, 0, 360), arc(0.5, 0.73, 0.5, 0.27, 0, 360)],
        "9": [[(1 - x, 1 - y) for x, y in six]],
        "10": [[(-0.55, 0), (-0.55, 1)], oval, *flag],
        "J": [[(0.8, 0), *arc(0.4, 0.77, 0.4, 0.23, 0, 190)], *serifs((0.8, 0))],
        "Q": [oval, rng.choice(tails)],
        "K": [
            spine,
            [(0.92, 0), (0.1, 0.62)],
            [(0.4, 0.4), (0.95, 1)],
            *serifs((0.1, 0), (0.1, 1), (0.92, 0), (0.95, 1)),
        ],
        "1": [[(0.15, 0.16), (0.5, 0), (0.5, 1)], [(0.2, 1), (0.8, 1)]],
        "V": [[(0, 0), (0.5, 1), (1, 0)], *serifs((0, 0), (1, 0))],
        "D": [spine, [(0.1 - tick, 0), *arc(0.45, 0.5, 0.55, 0.5, 270, 450), (0.1 - tick, 1)]],
        "R": [
            spine,
            [(0.1 - tick, 0), *arc(0.5, 0.26, 0.42, 0.26, 270, 450), (0.1, 0.52)],
            [(0.5, 0.52), (0.95, 1)],
            *serifs((0.1, 1)),
        ],
    }


def draw_lettering(rng: Random) -> dict[str, Image]:
    """A mask for every English and French rank label, all in one style."""
    thickness, width = rng.randint(7, 22), _SIZE * rng.uniform(0.45, 0.8)
    masks = {}
    for label, strokes in _letter_strokes(rng).items():
        mask = np.zeros((2 * _SIZE, 2 * _SIZE), np.uint8)
        scale = (width * (0.75 if label == "10" else 1), _SIZE)
        lines = [(np.array(stroke) * scale + (70, 30)).astype(np.int32) for stroke in strokes]
        cv2.polylines(mask, lines, False, 255, thickness, cv2.LINE_AA)
        masks[label] = trim(mask)
    return masks


def _curve(*controls: tuple[float, float]) -> Floats:
    t = np.linspace(0, 1, 20)[:, None]
    a, b, c, d = np.array(controls)
    points: Floats = (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d
    return points


def _symmetric(*right_halves: Floats) -> Image:
    mask = np.zeros((2 * _SIZE, 2 * _SIZE + 1), np.uint8)
    for half in right_halves:
        cv2.fillPoly(mask, [(half * _SIZE + (_SIZE, 20)).astype(np.int32)], 255, cv2.LINE_AA)
    return trim(np.maximum(mask, mask[:, ::-1]))


def draw_suits(rng: Random) -> list[Image]:
    """Masks for clubs, diamonds, hearts and spades."""
    u = rng.uniform
    lobes = _curve((0, u(0.17, 0.3)), (0.08, -0.09), (0.5, -0.09), (0.5, 0.28))
    point = _curve((0.5, 0.28), (0.5, u(0.45, 0.6)), (u(0.1, 0.22), u(0.66, 0.78)), (0, 1))
    heart = np.vstack([lobes, point])
    pinch = u(0, 0.06)
    side = _curve((0, 0), (0.14 - pinch, 0.18), (0.28 - pinch, 0.35), (0.42, 0.5))
    diamond = np.vstack([side, (side * (1, -1) + (0, 1))[::-1]])
    stalk = _curve((u(0.015, 0.04), 0.45), (0.03, 0.8), (0.05, 0.93), (u(0.1, 0.22), 1))
    stalk = np.vstack([stalk, [(0, 1), (0, 0.3)]])
    spade = (heart * (u(0.82, 0.95), -1) + (0, 1)) * (1, u(0.78, 0.88))
    radius, angles = u(0.19, 0.245), np.linspace(0, 2 * np.pi, 40)
    leaf = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    hub = np.array([(0, 0.3), (0.05, 0.3), (0.07, 0.48), (0.25, 0.52), (0.25, 0.62), (0, 0.62)])
    leaves = leaf + np.array((0, radius)), leaf + np.array((u(0.24, 0.29), u(0.55, 0.62)))
    return [
        _symmetric(*leaves, hub, stalk),
        _symmetric(diamond),
        _symmetric(heart),
        _symmetric(spade, stalk),
    ]
