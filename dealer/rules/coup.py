"""What every game has in common: a coup is derived from its cards and choices, never stored."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Protocol

from dealer.errors import BadInput
from dealer.rules.cards import Card, total


@dataclass(frozen=True)
class Draw:
    hand: str


@dataclass(frozen=True)
class Choose:
    hand: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Show:
    hand: str


@dataclass(frozen=True)
class Identify:
    card: int
    """Its place in shoe order, from 0."""
    hand: str


@dataclass(frozen=True)
class Done:
    pass


@dataclass(frozen=True)
class FaceDown:
    """Stands for a card that has not been turned, so the rules cannot leak what it is."""


Step = Draw | Choose | Show | Identify | Done
Slot = Card | FaceDown | None
"""A dealt card. None is one that passed unread."""


@dataclass(frozen=True)
class Call:
    """Something said aloud: a phrase of seeds/calls, and the numbers that go in it."""

    phrase: str
    numbers: tuple[int, ...] = ()


@dataclass(frozen=True)
class Result:
    outcomes: Mapping[str, str]
    """The winning hand of each contest, or "tie"."""
    conditions: frozenset[str]
    """What pay tables may ask about."""
    call: str


@dataclass(frozen=True)
class Play:
    hands: Mapping[str, tuple[int, ...]]
    """Each hand's cards, as places in shoe order."""
    step: Step
    reason: str
    """Why the step is what it is: every ruling made since the last card."""
    choices_used: int
    result: Result | None
    calls: tuple[Call, ...]
    """All that has been called so far."""

    @property
    def cards_used(self) -> int:
        return sum(map(len, self.hands.values()))


class Game(Protocol):
    name: ClassVar[str]
    hands: ClassVar[tuple[str, ...]]
    opening: ClassVar[tuple[str, ...]]
    """Who gets each of the cards that every coup starts with."""
    most_cards: ClassVar[int]
    conditions: ClassVar[frozenset[str]]

    def __hash__(self) -> int: ...

    def play(self, cards: Sequence[Slot], choices: Sequence[str] = ()) -> Play: ...


class _Waiting(Exception):
    def __init__(self, step: Step) -> None:
        self.step = step


class Deal:
    """Lets a game be written straight through: it stops at the first thing not yet known."""

    def __init__(self, hands: Sequence[str], cards: Sequence[Slot], choices: Sequence[str]) -> None:
        self._places: dict[str, list[int]] = {hand: [] for hand in hands}
        self._cards, self._choices = cards, choices
        self._cards_used = self._choices_used = 0
        self._rulings: list[str] = []
        self._calls: list[Call] = []

    def run(self, rules: Callable[["Deal"], Result]) -> Play:
        step: Step = Done()
        result = None
        try:
            result = rules(self)
        except _Waiting as waiting:
            step = waiting.step
        hands = {hand: tuple(places) for hand, places in self._places.items()}
        reason = ". ".join(self._rulings)
        return Play(hands, step, reason, self._choices_used, result, tuple(self._calls))

    def call(self, phrase: str, *numbers: int) -> None:
        self._calls.append(Call(phrase, numbers))

    def rule(self, ruling: str) -> None:
        self._rulings.append(ruling)

    def draw(self, hand: str) -> None:
        if self._cards_used == len(self._cards):
            raise _Waiting(Draw(hand))
        self._places[hand].append(self._cards_used)
        self._cards_used += 1
        self._rulings.clear()

    def choose(self, hand: str, *options: str) -> str:
        if self._choices_used == len(self._choices):
            raise _Waiting(Choose(hand, options))
        choice = self._choices[self._choices_used]
        if choice not in options:
            raise BadInput(f"{hand.title()} may {' or '.join(options)}, not {choice!r}.")
        self._choices_used += 1
        return choice

    def cards(self, hand: str) -> list[Card]:
        slots = {place: self._cards[place] for place in self._places[hand]}
        if FaceDown() in slots.values():
            raise _Waiting(Show(hand))
        for place, slot in slots.items():
            if slot is None:
                raise _Waiting(Identify(place, hand))
        return [slot for slot in slots.values() if isinstance(slot, Card)]

    def total(self, hand: str) -> int:
        return total(self.cards(hand))
