"""Which chips to hand over."""

from functools import lru_cache

Stacks = tuple[tuple[int, int], ...]
"""A chip's value and how many of it, largest first."""

_MOST_HELD_BACK = 4
"""Of a large chip, so that smaller ones can make the sum: 30 is 10 + 10 + 10, not 25 + ..."""


@lru_cache(maxsize=4096)
def in_chips(cents: int, chips: tuple[int, ...]) -> tuple[Stacks, int]:
    """Few chips, and the cents that they cannot make. `chips` is smallest first."""
    if not chips:
        return (), cents
    most, ways = cents // chips[-1], []
    for count in range(most, max(-1, most - _MOST_HELD_BACK - 1), -1):
        stacks, rest = in_chips(cents - count * chips[-1], chips[:-1])
        ways.append(((((chips[-1], count),) if count else ()) + stacks, rest))
    return min(ways, key=lambda way: (way[1], sum(count for _, count in way[0])))
