"""A table to play at, and a calculation of the game that shares nothing with the product."""

import os
import uuid
from pathlib import Path

import pytest

from dealer.live.session import Request, Session
from dealer.rulebook import load_rules, parse_rules
from dealer.rules.cards import Card
from dealer.sightings import Drawn, Reading, Swept
from dealer.store.log import Log
from dealer.table.commands import parse_command
from dealer.table.reports import Tick
from dealer.table.views import evening_json

SHARED = Path(__file__).resolve().parents[2] / "shared"
needs_shared = pytest.mark.skipif(
    not (SHARED / "photos").is_dir(),
    reason="needs the photos and videos in ../shared, which are other people's and not shipped",
)
thorough = pytest.mark.skipif(
    not os.environ.get("DEALER_THOROUGH"), reason="slow: set DEALER_THOROUGH=1 to run it"
)

PLAYER_WINS = "9S 2H KD 5C"
BANKER_WINS = "2H 9S 5C KD"
TIE = "4S 3H 3D 4C"
SIX_CARDS = "2H KC 3D 3S 3C 4D"  # Player wins, 8 over 7.
PUNTO_BANCO_PRESETS = ("punto-banco", "no-commission", "ez")
SPOTS = (
    *("player", "banker", "tie", "player-pair", "banker-pair", "either-pair", "perfect-pair"),
    *("big", "small", "dragon-7", "panda-8", "lucky-6"),
    *("player-dragon-bonus", "banker-dragon-bonus"),
)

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


def points(hand):
    return sum("A23456789".find(name[0]) + 1 for name in hand) % 10


def hands_by_hand(names):
    """Player's cards and Banker's, or None if the cards run out."""
    if len(names) < 4:
        return None
    player, banker, rest = names[0:4:2], names[1:4:2], names[4:]
    try:
        if max(points(player), points(banker)) < 8:
            if points(player) < 6:
                player.append(rest.pop(0))
            if TABLEAU[points(banker)][points(player[2:]) if player[2:] else 10] == "D":
                banker.append(rest.pop(0))
    except IndexError:
        return None
    return player, banker


def winner_by_hand(player, banker):
    lead = points(player) - points(banker)
    return "player" if lead > 0 else "banker" if lead else "tie"


def net_by_hand(spot, stake, player, banker, preset="punto-banco"):
    """Written from the printed table of bets."""
    winner, hands = winner_by_hand(player, banker), {"player": player, "banker": banker}
    top = hands.get(winner, player)
    natural, win = len(top) == 2 and points(top) > 7, (winner, points(top), len(top))
    pair = {name: hand[0][0] == hand[1][0] for name, hand in hands.items()}
    if spot in hands and winner == "tie":
        return 0
    if spot == winner == "banker":
        return {
            "punto-banco": stake - stake * 5 // 100,
            "no-commission": stake - stake // 2 if points(banker) == 6 else stake,
            "ez": 0 if win == ("banker", 7, 3) else stake,
        }[preset]
    if spot == "big" and len(player + banker) > 4:
        return -(-stake * 54 // 100)
    if spot == "small" and len(player + banker) == 4:
        return -(-stake * 3 // 2)
    if spot.endswith("dragon-bonus") and natural and winner in ("tie", spot[:6]):
        return 0 if winner == "tie" else stake
    by_margin = (0, 0, 0, 0, 1, 2, 4, 6, 10, 30)[abs(points(player) - points(banker))]
    odds = {
        "player": winner == "player",
        "tie": 8 * (winner == "tie"),
        "player-pair": 11 * pair["player"],
        "banker-pair": 11 * pair["banker"],
        "either-pair": 5 * any(pair.values()),
        "perfect-pair": 25 * (player[0] == player[1] or banker[0] == banker[1]),
        "dragon-7": 40 * (win == ("banker", 7, 3)),
        "panda-8": 25 * (win == ("player", 8, 3)),
        "lucky-6": {("banker", 6, 2): 12, ("banker", 6, 3): 20}.get(win),
        f"{winner}-dragon-bonus": by_margin,
    }
    return stake * (odds.get(spot) or -1)


def banked_net_by_hand(spot, stake, hands, naturals=()):
    """Chemin de fer and banque. `naturals` names the hands that declared one."""

    def score(side):
        if (side in naturals) != ("banker" in naturals):
            return 1 if side in naturals else -1
        lead = points(hands[side]) - points(hands["banker"])
        return (lead > 0) - (lead < 0)

    if spot == "cheval":
        return stake // 2 * (score("right") + score("left"))
    return stake * score("player" if spot == "punter" else spot)


def shares_by_hand(cents, house):
    """Dealt out a cent at a time, starting from the first seat."""
    sign, size = (-1 if cents < 0 else 1), abs(cents)
    return {name: sign * len(range(n, size, len(house))) for n, name in enumerate(house)}


def rules_from(text):
    return parse_rules(text.encode(), "house.toml")


def cards(names):
    return [Card.parse(name) for name in names.split()]


def reading(text):
    """9H is sure, 9H/8H unsure, 9H~9D sure of its value only, and ?? unread."""
    guesses = () if text == "??" else tuple(cards(text.replace("/", " ").replace("~", " ")))
    sure = len(guesses) == 1
    return Reading(guesses, sure, sure or "~" in text)


class Bench:
    """A session with a clock that the test moves."""

    def __init__(
        self, log=None, now=100.0, source="camera", session_options=None, toml=None, **rules
    ):
        self.log, self.now, self.source = log or Log.in_memory(), now, source
        preset = (rules_from(toml) if toml else load_rules(None)).model_copy(update=rules)
        self.session = Session(self.log, preset, now, **(session_options or {}))

    def restarted(self):
        return Bench(self.log, self.now + 30, source=f"camera-{uuid.uuid4().hex}")

    def send(self, kind, /, **fields):
        command = parse_command({"type": kind, **fields})
        return self.session.handle(Request(uuid.uuid4().hex, command), self.now)

    def preview(self, kind, /, **fields):
        return self.session.preview(parse_command({"type": kind, **fields}), self.now)

    def bank(self, action, player=None, **fields):
        return self.send("bank", action=action, player=player, **fields)

    def say(self, answers):
        for answer in answers.split():
            self.answer(answer)

    def seat(self, names, cents=100_00):
        for name in names.split():
            self.send("buy_in", player=name, cents=cents)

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
    def evening(self):
        return evening_json(self.session.table)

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
