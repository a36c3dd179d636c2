"""Groups indices into physical cards, by where they point and not merely by name."""

import cmath
from collections.abc import Sequence
from itertools import combinations, product

from dealer.vision.networks import Index
from dealer.vision.seen import SeenCard, same_corner

# How far apart two corners may put the card's centre, in half-diagonals of the card.
_GAP_IF_AGREED = 0.85
_GAP_IF_NOT = 0.3
_LEAST_PRESENCE = 0.6


def pair_corners(indices: Sequence[Index]) -> list[SeenCard]:
    groups = [[index] for index in indices]
    links = (
        (cost, a, b)
        for a, b in combinations(range(len(indices)), 2)
        if (cost := _cost(indices[a], indices[b])) is not None
    )
    for _, a, b in sorted(links):
        one, other = groups[a], groups[b]
        if one is not other and _fit_one_card(one, other):
            joined = one + other
            groups = [joined if group is one or group is other else group for group in groups]
    distinct = {id(group): group for group in groups}.values()
    cards = (SeenCard.from_corners(sorted(g, key=lambda i: -i.confidence)) for g in distinct)
    return [card for card in cards if card.presence > _LEAST_PRESENCE]


def _gap(one: Index, other: Index) -> float:
    reach = (
        abs(one.card_centre - one.pose.centre) + abs(other.card_centre - other.pose.centre)
    ) / 2
    return abs(one.card_centre - other.card_centre) / reach


def _cost(one: Index, other: Index) -> float | None:
    """Lower is likelier; None if the two cannot be corners of one card."""
    ratio = one.pose.down / other.pose.down
    skew = abs(cmath.phase(ratio**2)) / 2
    if skew > 0.6 or not 0.6 < abs(ratio) < 1 / 0.6 or same_corner(one, other):
        return None
    gap = _gap(one, other)
    agreement = float(one.ranks @ other.ranks) * (0.2 + 0.8 * float(one.suits @ other.suits))
    allowed = _GAP_IF_NOT + (_GAP_IF_AGREED - _GAP_IF_NOT) * min(1, agreement * 5) ** 0.5
    diagonal = ratio.real < 0 and one.to_centre.real * other.to_centre.real > 0
    if gap > allowed or (not diagonal and agreement < 0.02 and gap > allowed / 2):
        return None
    return gap + skew + 2 * (1 - agreement) + (0 if diagonal else 0.15)


def _fit_one_card(one: list[Index], other: list[Index]) -> bool:
    return not any(same_corner(a, b) or _gap(a, b) > 1.1 for a, b in product(one, other))
