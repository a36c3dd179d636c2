"""One table and its log. Synchronous: whoever calls it supplies the thread and the clock."""

import uuid
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from dealer.errors import Refused
from dealer.live.fusion import to_report
from dealer.rules.cards import Card
from dealer.rules.presets import Rules
from dealer.sightings import Drawn, Fault, OfCards, Sighting
from dealer.store.database import StoreError
from dealer.store.log import Log
from dealer.table.commands import Command, NewShoe, Report, Tick
from dealer.table.decide import decide, open_table
from dealer.table.draft import Draft
from dealer.table.events import CardDrawn, CardIdentified, CardPaired, CardWithdrawn, Event
from dealer.table.fold import rebuild
from dealer.table.state import Pace
from dealer.table.views import Json, Viewer, view

_PICTURES_KEPT = 40


@dataclass(frozen=True)
class Request:
    id: str
    command: Command
    expect: int | None = None
    actor: str = "dealer"


@dataclass(frozen=True)
class Retry:
    """Try again to write what is held. Unlike a tick, it says nothing about the time."""


Input = Request | Sighting | Tick | Retry


def _new_id() -> str:
    return uuid.uuid4().hex


class Session:
    def __init__(
        self,
        log: Log,
        rules: Rules,
        now: float,
        pace: Pace | None = None,
        *,
        unattended: bool = False,
        counted: bool = True,
        burn: bool = False,
    ) -> None:
        """`rules`, `counted` and `burn` set up a new log; one in use goes on as it was."""
        self._log, self._unattended = log, unattended
        self.pace = pace or Pace()
        self._held: deque[tuple[OfCards, float]] = deque()
        self._next_rules: Rules | None = None
        self._write_fault: str | None = None
        self.device_fault: str | None = None
        self._pictures: dict[str, bytes] = {}
        self._doubted: dict[str, Drawn] = {}
        self.on_answer: Callable[[str, Drawn, Card | None], object] = lambda *_: None
        """Told what the dealer says of a card that the camera doubted; None takes that back."""
        events = log.since_checkpoint()
        if not events:
            events = open_table(rules, _new_id, burn=burn, counted=counted)
            log.append(events, now, "dealer")
        self.table = rebuild(events)

    def change_rules(self, rules: Rules, now: float) -> bool:
        """A shoe keeps the rules it began with. Returns whether these are in force at once."""
        if rules != self.table.rules:
            self._next_rules = rules
            if not self.table.cards_out:
                self.handle(Request(_new_id(), NewShoe(burn=self.table.burn.wanted)), now)
        return self._next_rules is None

    def handle(self, given: Input, now: float) -> list[Event]:
        """Returns the events committed. Only a request can raise; a sighting is never dropped."""
        if isinstance(given, Fault):
            self.device_fault = given.message
        elif isinstance(given, OfCards):
            self._held.append((given, now))
        committed: list[Event] = []
        try:
            self._commit_held(committed)
            if isinstance(given, Request):
                committed += self._commit_request(given, now)
            elif isinstance(given, Tick):
                committed += self._commit(given, now, "clock")
            elif isinstance(given, Retry) and self._write_fault:
                self._log.append([], now, "clock", _new_id())
                self._write_fault = None
        except StoreError as error:
            self._write_fault = str(error)
            if isinstance(given, Request):
                raise
        return committed

    @property
    def stamp(self) -> object:
        """Differs whenever the view would."""
        return self.table.version, self._write_fault, self.device_fault, len(self._held)

    def view(self, viewer: Viewer = Viewer.DEALER) -> Json:
        shown = view(self.table, viewer, self.pace)
        shown |= {"alarm": self._write_fault, "fault": self.device_fault}
        if self._write_fault:
            held = sum(isinstance(sighting, Drawn) for sighting, _ in self._held)
            shown["call"] = "Stop dealing"
            shown["reason"] = f"{self._write_fault} Cards held until it can be: {held}."
        next_rules = self._next_rules or self.table.rules
        shown["screen"]["next_shoe"] = next_rules.model_dump(exclude={"pays", "game"})
        for question in shown["questions"]:
            question["pictured"] = bool(
                question["card"] and self.picture_of(question["card"]["id"])
            )
        return shown

    def picture_of(self, card_id: str) -> bytes | None:
        card = self.table.cards.get(card_id)
        return self._pictures.get(card_id) if card and card.shown else None

    def _commit_held(self, committed: list[Event]) -> None:
        while self._held:
            sighting, when = self._held[0]
            events = self._commit(to_report(sighting), when, sighting.source)
            self._held.popleft()
            committed += events
            if isinstance(sighting, Drawn):
                self._keep_picture(sighting, events)

    def _commit_request(self, request: Request, now: float) -> list[Event]:
        if self._log.has_accepted(request.id):
            return []
        if request.expect not in (None, self.table.version):
            raise Refused(f"The table is at version {self.table.version}, not {request.expect}.")
        events = self._commit(request.command, now, request.actor, request.id)
        if isinstance(request.command, NewShoe):
            self._next_rules = None
        for event in events:
            if isinstance(event, CardIdentified | CardWithdrawn) and event.card_id in self._doubted:
                named = event.card if isinstance(event, CardIdentified) else None
                self.on_answer(event.card_id, self._doubted[event.card_id], named)
        return events

    def _commit(
        self, command: Command | Report, now: float, actor: str, command_id: str | None = None
    ) -> list[Event]:
        draft = Draft(self.table, now, _new_id, self.pace, self._unattended)
        decide(draft, command, self._next_rules)
        if draft.events or command_id is not None:
            self._log.append(draft.events, now, actor, command_id)
            self.table, self._write_fault = draft.table, None
        return draft.events

    def _keep_picture(self, sighting: Drawn, events: list[Event]) -> None:
        entered = next((e for e in events if isinstance(e, CardDrawn | CardPaired)), None)
        if entered and sighting.picture:
            self._pictures[entered.card_id] = sighting.picture
            if not sighting.reading.sure:
                self._doubted[entered.card_id] = sighting
        while len(self._pictures) > _PICTURES_KEPT:
            oldest = next(iter(self._pictures))
            del self._pictures[oldest]
            self._doubted.pop(oldest, None)
