"""A table to play at, and a calculation of the game that shares nothing with the product."""

import uuid
from pathlib import Path

import pytest

from dealer.live.session import Request, Session
from dealer.rulebook import load_rules
from dealer.rules.cards import Card
from dealer.sightings import Drawn, Reading, Swept
from dealer.store.log import Log
from dealer.table.commands import Tick, parse_command

SHARED = Path(__file__).resolve().parents[2] / "shared"
needs_shared = pytest.mark.skipif(
    not (SHARED / "photos").is_dir(),
    reason="needs the photos and videos in ../shared, which are other people's and not shipped",
)

PLAYER_WINS = "9S 2H KD 5C"
BANKER_WINS = "2H 9S 5C KD"
TIE = "4S 3H 3D 4C"
SIX_CARDS = "2H KC 3D 3S 3C 4D"  # Player wins, 8 over 7.

# Banker's total down the side; Player's third card across, then "Player stood".
TABLEAU = [
    "DDDDDDDDDDD",
    "DDDDDDDDDDD",
    "DDDDDDDDDDD",
    "DDDDDDDDSDD",
    "SSDDDDDDSSD",
    "SSSSDDDDSSD",
    "SSSSSSDDSSS",
    "SSSSSSSSSSS",
]


def winner_by_hand(names):
    """The winner and how many cards it took, or None if the cards run out."""
    values = ["A23456789".find(name[0]) + 1 for name in names]
    if len(values) < 4:
        return None
    player, banker, used = sum(values[0:4:2]) % 10, sum(values[1:4:2]) % 10, 4
    try:
        if max(player, banker) < 8:
            column = 10
            if player < 6:
                column, player, used = values[4], (player + values[4]) % 10, 5
            if TABLEAU[banker][column] == "D":
                banker, used = (banker + values[used]) % 10, used + 1
    except IndexError:
        return None
    return ("tie" if player == banker else "player" if player > banker else "banker"), used


def net_by_hand(spot, stake, winner):
    if spot == winner:
        return {"player": stake, "banker": stake - stake * 5 // 100, "tie": 8 * stake}[spot]
    return 0 if winner == "tie" else -stake


def cards(names):
    return [Card.parse(name) for name in names.split()]


def reading(text):
    """9H is sure, 9H/8H unsure, 9H~9D sure of its value only, and ?? unread."""
    guesses = () if text == "??" else tuple(cards(text.replace("/", " ").replace("~", " ")))
    sure = len(guesses) == 1
    return Reading(guesses, sure, sure or "~" in text)


class Bench:
    """A session with a clock that the test moves."""

    def __init__(self, log=None, now=100.0, source="camera", session_options=None, **rules):
        self.log, self.now, self.source = log or Log.in_memory(), now, source
        preset = load_rules(None).model_copy(update=rules)
        self.session = Session(self.log, preset, now, **(session_options or {}))

    def restarted(self):
        return Bench(self.log, self.now + 30, source=f"camera-{uuid.uuid4().hex}")

    def send(self, kind, **fields):
        command = parse_command({"type": kind, **fields})
        return self.session.handle(Request(uuid.uuid4().hex, command), self.now)

    def type(self, names):
        for name in names.split():
            self.send("card", card=name)

    def bet(self, player, spot, cents):
        if player not in self.state["players"]:
            self.send("buy_in", player=player, cents=100_00)
        self.send("bet", player=player, spot=spot, cents=cents)

    def see(self, readings, zone=None, gap=1.0, already_there=False):
        for text in readings.split():
            self.now += gap
            key = uuid.uuid4().hex
            seen = Drawn(self.source, self.now, key, reading(text), zone, already_there)
            self.session.handle(seen, self.now)
        return key

    def lay(self, names):
        for number, name in enumerate(names.split()):
            self.see(name, zone=("player", "banker")[number % 2])

    def sweep(self, witnessed=True):
        self.now += 1
        self.session.handle(Swept(self.source, self.now, witnessed), self.now)

    def wait(self, seconds):
        self.now += seconds
        self.session.handle(Tick(), self.now)

    def answer(self, answer):
        self.send("answer", question=self.state["questions"][0]["id"], answer=answer)

    @property
    def state(self):
        return self.session.view()

    @property
    def asked(self):
        return [question["kind"] for question in self.state["questions"]]

    @property
    def hands(self):
        return tuple(
            " ".join(c or "??" for c in hand) for hand in self.state["coup"]["hands"].values()
        )

    @property
    def history(self):
        return [" ".join(c["card"] or "??" for c in coup["cards"]) for coup in self.state["coups"]]

    @property
    def balances(self):
        return {name: player["balance"] for name, player in self.state["players"].items()}

    def balance(self, player):
        return self.state["players"][player]["balance"]

    def card_id(self, coup, place):
        return self.state["coups"][coup]["cards"][place]["id"]

    def coup_id(self, coup):
        return self.state["coups"][coup]["id"]
