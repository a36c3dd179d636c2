"""What the dealer is being asked, derived from the table, and what each answer does."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from dealer.errors import BadInput, Refused
from dealer.rules.cards import Card
from dealer.rules.coup import Choose, Draw, Show
from dealer.table import events as ev
from dealer.table.commands import Answer
from dealer.table.corrections import void
from dealer.table.dealing import begin_next_coup, longest_pause, split_coup
from dealer.table.draft import Draft
from dealer.table.entering import cards_in_question
from dealer.table.settling import replay, replay_holder
from dealer.table.state import KEYBOARD, Coup, Pace, Table, TableCard


@dataclass(frozen=True)
class Option:
    answer: str
    label: str
    act: Callable[[Draft], None] = field(compare=False)


@dataclass(frozen=True)
class Question:
    kind: str
    about: str
    """The id of the card, or of the coup, that it concerns."""
    call: str
    text: str
    options: tuple[Option, ...]

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.about}"


def open_questions(table: Table, pace: Pace) -> list[Question]:
    """Oldest first."""
    if table.burn_in_question:
        return [_about_burn(table)]
    if finished := table.coup_to_overdraw:
        return [_about_surplus(table, finished, pace)] if table.waiting else []
    return [*map(partial(_about_card, table), cards_in_question(table)), *_about_coup(table)]


def answer(draft: Draft, command: Answer) -> None:
    asked = {question.id: question for question in open_questions(draft.table, draft.pace)}
    question = asked.get(command.question)
    if not question:
        raise Refused("That question is no longer open.")
    for option in question.options:
        if option.answer == command.answer:
            option.act(draft)
            return
    if question.kind != "card":
        raise BadInput(f"Answer with {' or '.join(option.answer for option in question.options)}.")
    _name(question.about, Card.parse(command.answer), draft)


def _name(card_id: str, card: Card, draft: Draft) -> None:
    draft.name(card_id, card)
    replay_holder(draft, card_id)


def _unpair(card: TableCard, draft: Draft) -> None:
    first, second = card.guesses if card.typed else reversed(card.guesses)
    line = draft.table.coup.cards + draft.table.waiting
    after = line.index(card.id) + 1
    draft.name(card.id, first)
    twin = draft.draw_typed(second, card.at)
    draft.requeue((*line[len(draft.table.coup.cards) : after], twin, *line[after:]))
    replay(draft, draft.table.coup.id)


def _not_a_card(card_id: str) -> Option:
    def withdraw(draft: Draft) -> None:
        draft.withdraw(card_id)
        replay(draft, draft.table.coup.id)

    return Option("not-a-card", "Not a card", withdraw)


def _about_card(table: Table, card: TableCard) -> Question:
    hands = table.play(table.coup).hands
    place = table.coup.cards.index(card.id) if card.id in table.coup.cards else None
    hand = next((hand for hand, places in hands.items() if place in places), card.zone)
    whose = f"{hand.title()}'s card" if hand else "A card"
    options = [Option(str(c), str(c), partial(_name, card.id, c)) for c in card.guesses[:3]]
    if any(entry.source == KEYBOARD for entry in card.entries):
        text = f"{whose} was typed as {card.guesses[0]} but read as {card.guesses[1]}."
        options.append(Option("both", "They are two cards", partial(_unpair, card)))
    elif card.guesses:
        text = f"{whose} was not read for sure. Choose it, or type it."
    else:
        text = f"{whose} passed unread. Type it."
    return Question("card", card.id, "Which card?", text, (*options, _not_a_card(card.id)))


def _about_burn(table: Table) -> Question:
    first, owed = table.waiting[0], table.burn.unseen - len(table.burn.passed)
    burn = Option("burn", "Yes, it is burned", lambda d: d.add(ev.BurnPassed(card_id=first)))
    options = burn, Option("deal", "No, it starts the coup", begin_next_coup), _not_a_card(first)
    text = f"The camera has yet to see {owed} of the face-down burn cards. Is this one of them?"
    return Question("burn", first, "Part of the burn?", text, options)


def _about_surplus(table: Table, finished: Coup, pace: Pace) -> Question:
    first = table.waiting[0]
    burn = Option("burn", "Burn it", lambda draft: draft.burn(draft.table.waiting))
    wait, place = longest_pause(table.look_up(finished.cards), range(1, len(finished.cards)))
    if wait > pace.overdraw and table.cards[first].timed:
        split = partial(split_coup, coup=finished, place=place, doubt="A card was missed.")
        text = (
            f"Card {place + 1} came after {wait:.0f} s and more followed at once. "
            "If the camera missed a card, these belong to the next coup."
        )
        options = (burn, Option("missed", "A card was missed", split), _not_a_card(first))
        return Question("missed", first, "Extra card, or one missed?", text, options)
    keep = Option("next-coup", "It starts the next coup", begin_next_coup)
    text = "No hand needed this card. The result stands."
    return Question("overdraw", first, "Extra card", text, (burn, keep, _not_a_card(first)))


def _about_coup(table: Table) -> Iterator[Question]:
    coup, play = table.coup, table.play(table.coup)
    step = play.step
    if coup.stalled:
        text = "The deal stopped before both hands had two cards. Is this a coup?"
        keep = Option("keep", "Yes, carry on", Draft.end_stall)
        options = (keep, Option("burn", "No, burn what was dealt", _burn_strays))
        yield Question("lone", coup.cards[-1], "Is this a coup?", text, options)
    elif isinstance(step, Choose):
        choices = tuple(Option(o, o.title(), partial(_choose, o)) for o in step.options)
        call = f"{step.hand.title()} chooses"
        yield Question("choice", f"{coup.id}:{len(coup.choices)}", call, f"{play.reason}.", choices)
    elif isinstance(step, Show):
        hidden = tuple(coup.cards[place] for place in play.hands[step.hand])
        turned = Option("turned", "They are turned", partial(_show, hidden))
        call = f"Turn {step.hand.title()}'s cards"
        yield Question("show", f"{coup.id}:{hidden[-1]}", call, "They are face down.", (turned,))
    elif isinstance(step, Draw) and (stray := _misplaced(table)):
        hand = step.hand.title()
        text = f"This card lies on {str(stray.zone).title()}'s side, but {hand} is owed one."
        move = Option("move", f"It is {hand}'s", partial(_give, stray.id, step.hand))
        yield Question("side", stray.id, "Wrong side?", text, (move, _not_a_card(stray.id)))
    elif isinstance(step, Draw) and coup.swept_at is not None and coup.cards:
        text = f"The cards were swept while {step.hand.title()} was owed one. Type it, or void."
        void_it = Option("void", "Void the coup", partial(void, coup=coup))
        yield Question("swept", coup.id, "A card is missing", text, (void_it,))


def _misplaced(table: Table) -> TableCard | None:
    """A waiting card in a zone that has had its share of the opening."""
    counts = {hand: len(places) for hand, places in table.play(table.coup).hands.items()}
    for card in table.look_up(table.waiting):
        if card.zone:
            counts[card.zone] += 1
            if counts[card.zone] > table.game.opening.count(card.zone):
                return card
    return None


def _burn_strays(draft: Draft) -> None:
    draft.end_stall()
    draft.burn(draft.table.coup.cards)


def _choose(option: str, draft: Draft) -> None:
    coup = draft.table.coup
    draft.add(ev.ChoicesSet(coup=coup.id, choices=(*coup.choices, option)))
    replay(draft, coup.id)


def _show(card_ids: tuple[str, ...], draft: Draft) -> None:
    for card in draft.table.look_up(card_ids):
        if not card.shown:
            draft.add(ev.CardShown(card_id=card.id))
    replay(draft, draft.table.coup.id)


def _give(card_id: str, hand: str, draft: Draft) -> None:
    draft.add(ev.CardMoved(card_id=card_id, zone=hand))
