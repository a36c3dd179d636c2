"""What else a camera sees at a table: hands, chips and cloth."""

from random import Random

import cv2
import numpy as np

from dealer.pictures import Floats, Image
from dealer.scenes.paint import Colour, Sprite, any_colour, filled

FINGERTIP = (250.0, 25.0)
PALM = (270.0, 400.0)


def mottle(rng: Random, width: int, height: int, cells: tuple[int, int]) -> Floats:
    """Smooth noise of unit strength, with about `cells` blotches across and down."""
    coarse = np.random.default_rng(rng.getrandbits(32)).standard_normal(cells[::-1], np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def skin_tone(rng: Random) -> Floats:
    hue = rng.uniform(115, 190), rng.uniform(150, 190), 228
    return np.multiply(rng.uniform(0.3, 1.05), hue)


def draw_thumb(rng: Random) -> Sprite:
    width, length = rng.randint(60, 100), rng.randint(130, 260)
    alpha = np.zeros((length, width), np.uint8)
    cv2.line(alpha, (width // 2, width // 2), (width // 2, length - width // 2), 255, width - 4)
    return Sprite(filled(width, length, skin_tone(rng).tolist()), alpha)


def draw_oval_of_skin(rng: Random) -> Sprite:
    """A fist, a palm or a face, too near the lens or too fast to show any detail."""
    width, height = rng.randint(150, 450), rng.randint(250, 600)
    alpha = np.zeros((height, width), np.uint8)
    cv2.ellipse(alpha, ((width / 2, height / 2), (width - 4, height - 4), 0), 255, -1, cv2.LINE_AA)
    tone = np.minimum(skin_tone(rng) + rng.uniform(0, 30), 250).tolist()
    return Sprite(draw_cloth(rng, width, height, tone, rng.choice([0, 3, 8])), alpha)


def draw_hand(rng: Random, spread: float | None = None) -> Sprite:
    """A hand and forearm pointing up, at the scale of a drawn card."""
    spread = rng.uniform(0, 45) if spread is None else spread
    alpha = np.zeros((1100, 560), np.uint8)
    cv2.ellipse(alpha, (275, 430), (150, 190), 0, 0, 360, 255, -1)
    cv2.line(alpha, (280, 560), (285, 980), 255, 215)
    knuckles = [(170, 310), (240, 290), (310, 295), (380, 330), (160, 520)]
    tips = [(175 - spread, 85), (245, 45), (315 + spread / 2, 70), (385 + spread, 150), (50, 330)]
    for knuckle, (x, y) in zip(knuckles, tips, strict=True):
        cv2.line(alpha, knuckle, (int(x), y), 255, 70)
    tone = skin_tone(rng)
    depth = cv2.distanceTransform(alpha, cv2.DIST_L2, 3)
    shade = 0.68 + 0.32 * np.minimum(depth / 30, 1) + 0.04 * mottle(rng, 560, 1100, (9, 14))
    skin = np.clip(shade[..., None] * tone, 0, 255).astype(np.uint8)
    for x, y in tips:
        cv2.ellipse(skin, (int(x), y), (19, 25), 0, 0, 360, (tone * 0.9 + 35).tolist(), -1)
    if rng.random() < 0.4:
        sleeve = rng.choice([(235, 235, 235), (25, 25, 25), any_colour(rng)])
        skin[720:] = np.clip(shade[720:, :, None] * sleeve, 0, 255)
    return Sprite(skin, alpha)


def draw_chip(rng: Random) -> Sprite:
    colour, white = rng.choice([any_colour(rng), (30, 30, 200), (30, 30, 30)]), (240, 240, 240)
    body, spots = (white, colour) if rng.random() < 0.25 else (colour, white)
    picture, alpha = filled(160, 160, body), np.zeros((160, 160), np.uint8)
    cv2.circle(alpha, (80, 80), 77, 255, -1, cv2.LINE_AA)
    for angle in range(0, 360, rng.choice([45, 60])):
        cv2.ellipse(picture, (80, 80), (72, 72), 0, angle, angle + 12, spots, 18)
    if rng.random() < 0.6:
        cv2.circle(picture, (80, 80), 46, white, -1, cv2.LINE_AA)
        value = rng.choice(["1", "5", "10", "25", "50"])
        origin = 80 - 16 * len(value), 97
        cv2.putText(picture, value, origin, cv2.FONT_HERSHEY_DUPLEX, 1.6, colour, 3, cv2.LINE_AA)
    return Sprite(picture, alpha)


def draw_cloth(rng: Random, width: int, height: int, colour: Colour, grain: float = 3) -> Image:
    cells = rng.choice([2, 5, 16, 60]), rng.choice([2, 5, 16, 60])
    weave = cv2.merge([mottle(rng, width, height, cells) * grain] * 3)
    return cv2.add(filled(width, height, colour), weave, dtype=cv2.CV_8U)
