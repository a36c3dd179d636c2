"""Why a finished coup may have to wait for its settlement."""

from collections import Counter

from dealer.rules.cards import Card
from dealer.rules.details import deciding_cards
from dealer.table.facts import Certainty
from dealer.table.state import Coup, Table, TableCard


def is_held(table: Table, coup: Coup) -> bool:
    too_many = coup.id == table.coup.id and copy_too_many(table)
    return bool(too_many or cards_wanted_for_bets(table, coup))


def copies_out(table: Table, card: Card) -> int:
    return sum(other.slot == card for other in table.cards_out)


def copy_too_many(table: Table) -> TableCard | None:
    """A card of the current coup that the shoe cannot have held."""
    coup, decks = table.coup, table.rules.decks
    if not (table.counted and coup.cards) or coup.copies_accepted or coup.void:
        return None
    copies, ranks = Counter[Card](), Counter[str]()
    for out in table.cards_out:
        if isinstance(card := out.slot, Card) and out.certainty is Certainty.SURE:
            copies[card] += 1
            ranks[card.rank] += 1
            too_many = ranks[card.rank] > 4 * decks or (card.suit and copies[card] > decks)
            if too_many and out.id in coup.cards:
                return out
    return None


def cards_wanted_for_bets(table: Table, coup: Coup) -> list[TableCard]:
    """Their points are known, but a bet depends on their rank or suit."""
    play = table.play(coup)
    if coup.void or not (coup.bets and play.result):
        return []
    dealt = table.look_up(coup.cards[: play.cards_used])
    cards = [each.card for each in dealt if each.card]
    by_value = [n for n, each in enumerate(dealt) if each.certainty is Certainty.VALUE]
    spots = {spot for _, spot in coup.bets}
    return [dealt[n] for n in deciding_cards(table.rules, cards, coup.choices, spots, by_value)]
