"""A coup step by step: what each commit changed in it, in words, and what was then called."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from dealer.rules.money import format_money
from dealer.table import events as ev
from dealer.table.facts import Certainty, Void
from dealer.table.irregularities import IRREGULARITIES
from dealer.table.questions import open_questions
from dealer.table.state import Coup, Pace, Table, TableCard
from dealer.table.views.calls import call_of, written_call
from dealer.table.views.coups import Json, summary


@dataclass(frozen=True)
class Moment:
    """It must be taken of a masked table."""

    coup: Coup
    cards: dict[str, TableCard] = field(default_factory=dict)
    hands: dict[str, str] = field(default_factory=dict)
    """For each card that the rules reach."""
    was_over: bool = False

    @classmethod
    def of(cls, table: Table, coup: Coup) -> "Moment":
        places = table.play(coup).hands.items()
        hands = {coup.cards[n]: hand for hand, held in places for n in held}
        return cls(coup, {n: table.cards[n] for n in coup.cards}, hands, table.is_over(coup))


@dataclass(frozen=True)
class _Change:
    kind: str
    text: str
    card_id: str | None = None


def steps_between(
    table: Table, before: Moment, after: Moment, events: Sequence[ev.Event]
) -> list[Json]:
    """Cards that joined in one commit still come one to a step."""
    changes = [
        *_of_bank(before.coup, after.coup),
        *_of_bets(before, after),
        *_of_mishaps(table, after, events),
        *_of_choices(table, before.coup, after.coup),
        *_of_cards(table, before, after),
        *_of_standing(table, before, after),
    ]
    to_come, steps = after.cards.keys() - before.cards.keys(), list[Json]()
    for change in changes:
        to_come.discard(change.card_id or "")
        hands: dict[str, list[str | None]] = {hand: [] for hand in table.game.hands}
        for card_id, card in after.cards.items():
            if card_id in after.hands and card_id not in to_come:
                hands[after.hands[card_id]].append(_name(card))
        pictured = change.card_id and table.cards[change.card_id].shown
        told = {"kind": change.kind, "text": change.text, "hands": hands}
        steps.append(told | {"card_id": change.card_id if pictured else None})
    if steps and (after.cards or before.cards):
        steps[-1]["call"], steps[-1]["reason"] = _call(table, after)
    return steps


def _call(table: Table, now: Moment) -> tuple[str, str]:
    coup, play = now.coup, table.play(now.coup)
    if coup.id != table.coup.id:
        return summary(table, coup), f"{play.reason}." if play.result and not coup.void else ""
    # Looking for questions is slow, and with every card plain and the money paid there are none.
    plain = all(_name(card) for card in now.cards.values()) and not table.waiting
    if plain and now.cards and not (play.result or coup.void):
        return call_of(table.game, play), f"{play.reason}." if play.reason else ""
    return written_call(table, [] if plain and coup.settlement else open_questions(table, Pace()))


def _name(card: TableCard) -> str | None:
    return str(card.card) if card.card and card.shown and not card.in_question else None


def _said(card: TableCard) -> str:
    if card.card and card.certainty in (Certainty.VALUE, Certainty.GUESSED):
        return f"probably {card.card}"
    return _name(card) or ("an unread card" if card.shown else "a face-down card")


def _spot(name: str) -> str:
    return name.replace("-", " ").title()


def _of_bank(before: Coup, after: Coup) -> Iterator[_Change]:
    was, now = before.banking, after.banking
    if now.player and (was.player, was.pot) != (now.player, now.pot):
        yield _Change("bet", f"{now.player} holds a bank of {format_money(now.pot)}.")
    if now.banco and now.banco != was.banco:
        yield _Change("bet", f"{now.banco} calls banco.")


def _of_bets(before: Moment, after: Moment) -> Iterator[_Change]:
    was, now = before.coup.bets, after.coup.bets
    kind = "correction" if before.cards else "bet"
    for player, spot in {**was, **now} if was is not now else ():
        old, new = was.get((player, spot), 0), now.get((player, spot), 0)
        if not old:
            yield _Change(kind, f"{player} has {format_money(new)} on {_spot(spot)}.")
        elif old != new:
            amounts = f"from {format_money(old)} to {format_money(new)}"
            yield _Change(kind, f"{player}'s bet on {_spot(spot)} goes {amounts}.")
    if before.coup.bets_closed != after.coup.bets_closed and not before.cards:
        yield _Change("bet", "No more bets." if after.coup.bets_closed else "Bets are open again.")


def _of_mishaps(table: Table, after: Moment, events: Sequence[ev.Event]) -> Iterator[_Change]:
    for event in events:
        if isinstance(event, ev.IrregularityNoted) and event.coup == after.coup.id:
            yield _Change("note", f"Mishap: {IRREGULARITIES[event.kind].what.rstrip('.')}.")
        elif isinstance(event, ev.CardBurned) and after.coup.id == table.latest_dealt.id:
            burned = table.cards[event.card_id]
            yield _Change("note", f"Burned: {_said(burned)}.", burned.id)


def _of_choices(table: Table, before: Coup, after: Coup) -> Iterator[_Change]:
    if len(after.choices) < len(before.choices):
        yield _Change("correction", "A choice is taken back.")
    for choice in after.choices[len(before.choices) :]:
        hand, _, option = choice.rpartition(":")
        yield _Change("choice", f"{table.game.title(hand) or 'The hand'} chooses to {option}.")


def _of_cards(table: Table, before: Moment, after: Moment) -> Iterator[_Change]:
    for number, (card_id, card) in enumerate(before.cards.items(), 1):
        if card_id not in after.cards:
            yield _Change("correction", f"Card {number}, {_said(card)}, is taken out.", card_id)
    for number, (card_id, card) in enumerate(after.cards.items(), 1):
        hand = table.game.title(after.hands.get(card_id, "no hand"))
        old = before.cards.get(card_id)
        if not old:
            last = [*after.cards][number - 1 :]
            late = before.was_over or any(later in before.cards for later in last)
            text = f"Card {number}, {_said(card)}, {'is put in for' if late else 'goes to'} {hand}."
            yield _Change("correction" if late else "card", text, card_id)
        elif _name(old) not in (None, _name(card)):
            text = f"Card {number} is changed from {_said(old)} to {_said(card)}."
            yield _Change("correction", text, card_id)
        elif _said(old) != _said(card):
            verb = "named" if old.shown else "turned"
            yield _Change("card", f"Card {number} is {verb}: {_said(card)}.", card_id)
        elif before.hands.get(card_id) not in (None, after.hands.get(card_id)):
            yield _Change("correction", f"Card {number} now belongs to {hand}.", card_id)


def _of_standing(table: Table, before: Moment, after: Moment) -> Iterator[_Change]:
    was, now = before.coup, after.coup
    if was.doubt != now.doubt:
        yield _Change("note", f"In doubt: {now.doubt}" if now.doubt else "The doubt is lifted.")
    if was.void != now.void:
        short = "The coup is a card short, and void."
        said = {None: "The coup stands again.", Void.SHORT: short}
        yield _Change("correction", said.get(now.void, "The coup is voided."))
    if was.settlement == now.settlement:
        return
    if was.settlement and was.settlement.payouts:
        yield _Change("correction", "The payouts are reversed.")
    if now.settlement:
        nets = {(p.player, p.spot): p.net - p.commission for p in now.settlement.payouts}
        paid = (f" {name} {_fate(net)} on {_spot(spot)}." for (name, spot), net in nets.items())
        yield _Change("result", f"{summary(table, now)}.{''.join(paid)}")


def _fate(net: int) -> str:
    return f"{'wins' if net > 0 else 'loses'} {format_money(abs(net))}" if net else "pushes"
