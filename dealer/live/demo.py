"""The demo: a drawn shoe, read by the real pipeline, with bets from three seats."""

import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from dealer.errors import DealerError
from dealer.live.room import Room
from dealer.live.session import Request, Session
from dealer.pictures import Image
from dealer.rules.cards import PACK, Card
from dealer.rules.presets import Rules
from dealer.scenes.dealing import ShoeScene, TableScene, play_out
from dealer.scenes.faces import Layout, Pack
from dealer.settings import Settings, View
from dealer.store.log import Log
from dealer.table.commands import Bet, BuyIn, Command, NewShoe
from dealer.vision.recogniser import Recogniser

_SEATS = ("Seat 1", "Seat 2", "Seat 3")
_BUY_IN = 500_00
_PACK_DESIGN = 8


def open_demo(rules: Rules, view: View) -> Room:
    # The drawn dealer cannot wait for a player to choose, or to turn the cards.
    rules = rules.model_copy(update={"optional_player_draw": False, "face_down": False})
    session = Session(Log.in_memory(), rules, time.time())
    room = Room(session, Settings(view=view, packs_asked=True), Recogniser())
    room.watch(_DrawnShoe(room, Random()))
    return room


class _DrawnShoe:
    name = "Drawn cards"
    live = False

    def __init__(self, room: Room, rng: Random) -> None:
        self._room, self._rng = room, rng
        self._rules = room.session.table.rules
        self._shoe: list[Card] = []

    def frames(self) -> Iterator[tuple[float, Image]]:
        pack = Pack(Random(_PACK_DESIGN), layout=Layout.JUMBO)
        on_table = self._room.settings.view == "table"
        scene = TableScene(self._rng, pack) if on_table else ShoeScene(self._rng, pack)
        while True:
            self._place_bets()
            scene.wait(1)
            dealt = play_out(self._rules.engine, self._shoe.pop)
            if isinstance(scene, TableScene):
                scene.deal(dealt[:4])
                scene.wait(0.7)
                scene.deal(dealt[4:], pause=1)
                scene.wait(3)
                scene.sweep()
            else:
                scene.deal([card for _, card in dealt])
                scene.wait(3.5)
            scene.wait(1)
            yield from scene.film.frames(scene.now)

    def _place_bets(self) -> None:
        if len(self._shoe) < 16 or self._room.session.table.shoe_finished:
            self._shoe = self._rng.sample(PACK * self._rules.decks, len(PACK) * self._rules.decks)
            self._send(NewShoe())
        spots = self._rules.offered
        for seat in _SEATS:
            if self._room.session.table.balances.get(seat, 0) < _BUY_IN / 5:
                self._send(BuyIn(player=seat, cents=_BUY_IN))
            spot = self._rng.choice(spots + spots[:2] * 2)
            self._send(Bet(player=seat, spot=spot, cents=self._rng.choice([5, 10, 25, 50]) * 100))

    def _send(self, command: Command) -> None:
        # Whoever is watching may have typed cards of their own; the demo carries on around them.
        with suppress(DealerError):
            self._room.writer.submit(Request(uuid.uuid4().hex, command))
