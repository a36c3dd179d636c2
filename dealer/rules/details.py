"""Points settle most bets. Pairs also need the ranks, and perfect pairs the suits."""

from collections.abc import Collection, Sequence

from dealer.rules.cards import PACK, SUITS, Card
from dealer.rules.presets import Rules


def deciding_cards(
    rules: Rules,
    cards: Sequence[Card],
    choices: Sequence[str],
    spots: Collection[str],
    only_value_known: Collection[int] = (),
) -> list[int]:
    """The places of the cards, not fully known, on which one of those bets depends."""
    spots = [spot for spot in spots if rules.goes_by_pairs(spot)]
    supposed = [Card(card.rank, card.suit or SUITS[0]) for card in cards]

    def paid_with(place: int, card: Card) -> tuple[str | None, ...]:
        dealt = [*supposed[:place], card, *supposed[place + 1 :]]
        result = rules.engine.play(dealt, choices).result
        return tuple(rules.odds(spot, result.conditions) for spot in spots) if result else ()

    def could_be(place: int) -> list[Card]:
        if place in only_value_known:
            return [other for other in PACK if other.value == cards[place].value]
        return [other for other in PACK if other.could_be(cards[place])]

    places = range(len(cards) if spots else 0)
    return [n for n in places if len({paid_with(n, card) for card in could_be(n)}) > 1]
