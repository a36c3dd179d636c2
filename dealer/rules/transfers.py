"""Who pays whom at the end, in the fewest transfers."""

from collections.abc import Iterator, Sequence
from functools import cache

Transfer = tuple[int, int, int]
"""The payer's place in the list, the payee's, and the cents."""

_MOST_SEARCHED = 16


def fewest_transfers(results: Sequence[int]) -> list[Transfer]:
    """`results` sum to 0. A group that sums to 0 by itself saves a transfer, so find the most."""
    left, groups = list[int](), list[list[int]]()
    for party in (party for party, cents in enumerate(results) if cents):
        opposite = next((other for other in left if results[other] == -results[party]), None)
        if opposite is None:
            left.append(party)
        else:
            left.remove(opposite)
            groups.append([opposite, party])
    groups += _closed_groups(left, results) if len(left) <= _MOST_SEARCHED else [left]
    return sorted(transfer for group in groups for transfer in _settle(group, results))


def _closed_groups(parties: list[int], results: Sequence[int]) -> list[list[int]]:
    sums = [0]
    for party in parties:
        sums += [cents + results[party] for cents in sums]
    closed = [members for members, cents in enumerate(sums) if members and not cents]

    @cache
    def split(members: int) -> tuple[int, ...]:
        first = members & -members
        parts = (part for part in closed if part & first and part & members == part)
        return max(((part, *split(members ^ part)) for part in parts), key=len, default=())

    return [[p for n, p in enumerate(parties) if part >> n & 1] for part in split(len(sums) - 1)]


def _settle(group: list[int], results: Sequence[int]) -> Iterator[Transfer]:
    due = {party: results[party] for party in group}
    while any(due.values()):
        payer, payee = min(due, key=due.__getitem__), max(due, key=due.__getitem__)
        cents = min(-due[payer], due[payee])
        due[payer] += cents
        due[payee] -= cents
        yield payer, payee, cents
