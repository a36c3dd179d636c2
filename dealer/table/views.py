"""All that leaves the table passes through here, and hidden cards are masked first."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from enum import Enum, auto
from typing import Any

from dealer.rules.cards import Card, total
from dealer.rules.coup import Done, Draw, Game, Play, Slot
from dealer.table.events import Certainty
from dealer.table.questions import Question, open_questions
from dealer.table.state import Coup, Pace, Phase, Table, TableCard

Json = dict[str, Any]


class Viewer(Enum):
    DEALER = auto()
    PUBLIC = auto()
    """Sees the game, but not the camera's guesses or the questions."""


def view(table: Table, viewer: Viewer, pace: Pace) -> Json:
    table = _masked(table)
    questions = open_questions(table, pace) if viewer is Viewer.DEALER else []
    call, reason = _call(table, questions)
    on_show = table.coup if table.phase is Phase.DEALING else table.latest_dealt
    return {
        "version": table.version,
        "coup": _coup_json(table, table.coup),
        "call": call,
        "reason": reason,
        "phase": table.phase.value,
        "coups_played": table.coups_played,
        "players": {
            name: {"balance": balance, "bets": _open_bets(table, name)}
            for name, balance in table.balances.items()
        },
        "questions": [_question_json(table, question) for question in questions],
        "paused": table.paused,
        "shoe": {
            "number": table.shoe_number,
            "decks": table.rules.decks,
            "cards_left": table.cards_left,
            "finished": table.shoe_finished,
            "last_coup": table.coup.last_of_shoe,
            "optional_player_draw": table.rules.optional_player_draw,
        },
        "coups": [_record_json(table, coup) for coup in table.coups if coup.cards or coup.void],
        "screen": {
            **_layout_json(table, on_show),
            "waiting": [_card_json(card) for card in _unplaced(table)],
            "spots": list(table.rules.pays),
            "seats": list(table.balances),
        },
    }


def view_coup(table: Table, coup: Coup) -> Json:
    return _coup_json(_masked(table), coup)


def describe(game: Game, play: Play, hands: dict[str, list[Slot]], *, sure: bool) -> Json:
    """The COUP object of the public interface."""
    names = {hand: [_name(slot) for slot in slots] for hand, slots in hands.items()}
    outcomes = dict(play.result.outcomes) if play.result else {}
    two_hands = game.hands == ("player", "banker")
    return {
        "player": names["player"] if two_hands else None,
        "banker": names["banker"] if two_hands else None,
        "player_total": _total(hands["player"]) if two_hands else None,
        "banker_total": _total(hands["banker"]) if two_hands else None,
        "winner": outcomes.get("main") if two_hands else None,
        "next": play.step.hand if two_hands and not isinstance(play.step, Done) else None,
        "game": game.name,
        "hands": names,
        "outcomes": outcomes,
        "step": {"type": type(play.step).__name__.lower(), **asdict(play.step)},
        "sure": sure,
    }


def call_of(play: Play) -> str:
    if play.result:
        return play.result.call
    assert not isinstance(play.step, Done)
    hand = play.step.hand.title()
    return f"Card for {hand}" if isinstance(play.step, Draw) else f"Waiting for {hand}"


def _masked(table: Table) -> Table:
    hidden = {
        card.id: replace(card, card=None, certainty=Certainty.SURE, guesses=())
        for card in table.cards.values()
        if not card.shown
    }
    return replace(table, cards={**table.cards, **hidden}) if hidden else table


def _name(slot: Slot) -> str | None:
    return str(slot) if isinstance(slot, Card) else None


def _total(slots: Sequence[Slot]) -> int | None:
    known = [slot for slot in slots if isinstance(slot, Card)]
    return total(known) if len(known) == len(slots) else None


def _hands(table: Table, coup: Coup) -> dict[str, list[TableCard]]:
    """Includes cards that lie in their zone but were turned ahead of their place in the deal."""
    cards, play = table.look_up(coup.cards), table.play(coup)
    hands = {hand: [cards[place] for place in places] for hand, places in play.hands.items()}
    if not table.is_over(coup) and not table.coup_to_overdraw:
        for card in table.look_up(table.waiting):
            if card.zone and len(hands[card.zone]) < table.game.opening.count(card.zone):
                hands[card.zone].append(card)
    return hands


def _unplaced(table: Table) -> list[TableCard]:
    placed = {card.id for cards in _hands(table, table.coup).values() for card in cards}
    return [card for card in table.look_up(table.waiting) if card.id not in placed]


def _coup_json(table: Table, coup: Coup) -> Json:
    play, hands = table.play(coup), _hands(table, coup)
    if coup.void:
        play = replace(play, step=Done(), result=None)
    sure = all(card.certainty is Certainty.SURE for cards in hands.values() for card in cards)
    slots = {hand: [card.slot for card in cards] for hand, cards in hands.items()}
    described = describe(table.game, play, slots, sure=sure and not coup.doubt)
    return described | {"id": coup.id, "void": bool(coup.void)}


def _open_bets(table: Table, player: str) -> dict[str, int]:
    return {} if table.phase is Phase.RESULT else table.coup.staked_by(player)


def _card_json(card: TableCard) -> Json:
    sure = card.certainty is Certainty.SURE
    return {"id": card.id, "card": _name(card.slot), "sure": sure, "face_down": not card.shown}


def _summary(table: Table, coup: Coup) -> str:
    result = table.play(coup).result
    if coup.void:
        return "Void coup"
    return result.call if result else "Unfinished"


def _record_json(table: Table, coup: Coup) -> Json:
    owners = {place: hand for hand, places in table.play(coup).hands.items() for place in places}
    payouts = coup.settlement.payouts if coup.settlement else ()
    nets = {(payout.player, payout.spot): payout.net for payout in payouts}
    return {
        "id": coup.id,
        "summary": _summary(table, coup),
        "cards": [
            _card_json(card) | {"hand": owners.get(place)}
            for place, card in enumerate(table.look_up(coup.cards))
        ],
        "bets": [
            {"player": player, "spot": spot, "cents": cents, "net": nets.get((player, spot))}
            for (player, spot), cents in coup.bets.items()
        ],
        "settled": coup.settlement is not None,
        "void": coup.void and coup.void.value,
        "doubt": coup.doubt,
    }


def _layout_json(table: Table, coup: Coup) -> Json:
    result = None if coup.void else table.play(coup).result
    payouts = coup.settlement.payouts if coup.settlement else ()
    return {
        "coup": coup.id,
        "summary": _summary(table, coup) if table.is_over(coup) else None,
        "hands": [
            {
                "name": hand,
                "cards": [_card_json(card) for card in cards],
                "total": _total([card.slot for card in cards]) if cards else None,
                "won": bool(result and hand in result.outcomes.values()),
            }
            for hand, cards in _hands(table, coup).items()
        ],
        "payouts": [payout.model_dump(exclude={"against"}) for payout in payouts],
        "pays": {spot: table.rules.odds(spot, result) for spot in table.rules.pays if result},
    }


def _question_json(table: Table, question: Question) -> Json:
    card = table.cards.get(question.about)
    return {
        "id": question.id,
        "kind": question.kind,
        "text": question.text,
        "card": _card_json(card) if card else None,
        "options": [
            {"answer": option.answer, "label": option.label} for option in question.options
        ],
    }


def _call(table: Table, questions: list[Question]) -> tuple[str, str]:
    coup, burn, play = table.coup, table.burn, table.play(table.coup)
    # While the opening is still being dealt, a doubt about one card need not stop the next.
    dealing_on = isinstance(play.step, Draw) and coup.cards and not table.waiting
    if questions and not (dealing_on and questions[0].kind == "card"):
        return questions[0].call, questions[0].text
    finished = "The shoe is finished: start a new one."
    if table.phase is Phase.RESULT:
        reason = "Stakes go back." if coup.void else f"{play.reason}."
        if coup.doubt and not (coup.settlement or coup.void):
            reason = f"Not settled. {coup.doubt} Check the cards."
        return _summary(table, coup), f"{reason} {finished}" if table.shoe_finished else reason
    if table.phase is Phase.DEALING:
        return call_of(play), f"{play.reason}." if play.reason else ""
    if table.shoe_finished:
        return "New shoe, please", finished
    if burn.pending:
        return "Turn the burn card", "Its value says how many more to burn."
    if table.burn_may_pass:
        return f"Burn {burn.unseen} face down", "Then take the bets and deal."
    last = "Last coup of the shoe. " if coup.last_of_shoe else ""
    return "Place your bets", f"{last}The first card goes to {table.game.opening[0].title()}."
