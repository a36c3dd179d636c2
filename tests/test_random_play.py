"""Whatever happens, in whatever order, the money follows from the surviving cards and bets."""

from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from dealer.errors import DealerError
from dealer.rules.cards import PACK
from dealer.table.fold import rebuild
from tests.helpers import Bench, net_by_hand, winner_by_hand

PLAYERS = ("Ann", "Bo")
card_names = st.sampled_from([str(card) for card in PACK])
readings = st.one_of(card_names, card_names, card_names, st.sampled_from(["??", "8S/9S", "KD~QD"]))
bets = st.fixed_dictionaries(
    {
        "player": st.sampled_from(PLAYERS),
        "spot": st.sampled_from(["player", "banker", "tie"]),
        "cents": st.integers(0, 30_00),
    }
)
picks = st.integers(0, 50)


def pick(things, number):
    return things[number % len(things)]


class Evening(RuleBasedStateMachine):
    @initialize(zones=st.sampled_from([[None], ["player", "banker"]]), house_rule=st.booleans())
    def sit_down(self, zones, house_rule):
        self.zones, self.house_rule = zones, house_rule
        self.table = Bench(optional_player_draw=house_rule)
        self.at_start_of_shoe, self.version = dict.fromkeys(PLAYERS, 500_00), -1
        for player in PLAYERS:
            self.table.send("buy_in", player=player, cents=500_00)

    def attempt(self, kind, **fields):
        before = self.table.state
        with suppress(DealerError):
            return self.table.send(kind, **fields)
        assert self.table.state == before
        return None

    @rule(bet=bets)
    def bet(self, bet):
        self.attempt("bet", **bet)

    @rule(names=st.lists(card_names, min_size=1, max_size=6))
    def type_cards(self, names):
        for name in names:
            self.attempt("card", card=name)

    @rule(seen=st.lists(st.tuples(readings, picks), max_size=6), pause=st.sampled_from([0, 4, 12]))
    def see_cards(self, seen, pause):
        self.table.wait(pause)
        for text, number in seen:
            self.table.see(text, zone=pick(self.zones, number))

    @rule()
    def sweep(self):
        if self.zones != [None]:
            self.table.sweep()

    @rule(kind=st.sampled_from(["undo", "undo", "next_coup"]))
    def press(self, kind):
        self.attempt(kind)

    @rule(number=picks)
    def answer(self, number):
        if questions := self.table.state["questions"]:
            self.table.answer(pick(questions[0]["options"], number)["answer"])

    @rule(which=picks, place=picks, kind=picks, card=card_names, bet=bets)
    def correct(self, which, place, kind, card, bet):
        if coups := self.table.state["coups"]:
            coup = pick(coups, which)
            card_id = pick(coup["cards"] or [{"id": ""}], place)["id"]
            corrections = [
                ("replace_card", {"card_id": card_id, "card": card}),
                ("remove_card", {"card_id": card_id}),
                ("insert_card", {"coup": coup["id"], "place": place % 7, "card": card}),
                ("correct_bet", {"coup": coup["id"], **bet}),
                ("void_coup", {"coup": coup["id"]}),
                ("confirm_coup", {"coup": coup["id"]}),
            ]
            name, fields = pick(corrections, kind)
            self.attempt(name, **fields)

    @rule()
    def restart(self):
        before, self.table = self.table.state, self.table.restarted()
        assert self.table.state == before

    @rule(burn=st.booleans())
    def new_shoe(self, burn):
        balances = {player: self.table.balance(player) for player in PLAYERS}
        if self.attempt("new_shoe", burn=burn):
            self.at_start_of_shoe = balances

    @invariant()
    def balances_follow_from_the_cards(self):
        expected = dict(self.at_start_of_shoe)
        for coup in self.table.state["coups"]:
            names = [card["card"] for card in coup["cards"]]
            known = names[: names.index(None)] if None in names else names
            result = winner_by_hand(known)
            if self.house_rule:
                # The choices are not on show, so take each hand's cards as the table gives them.
                result = coup["settled"] and (winner_of_hands(coup["cards"]),)
            elif result and not coup["void"] and not coup["doubt"]:
                assert coup["settled"]
            for bet in coup["bets"] if coup["settled"] else ():
                expected[bet["player"]] += net_by_hand(bet["spot"], bet["cents"], result[0])
            assert not (coup["settled"] and coup["void"])
        assert {player: self.table.balance(player) for player in PLAYERS} == expected

    @invariant()
    def the_books_balance_and_the_log_holds_it_all(self):
        table = self.table.session.table
        assert sum(table.accounts.values()) == 0
        assert rebuild(self.table.log.since_checkpoint()) == table
        assert len({card.id for card in table.cards_out}) == len(table.cards_out)
        assert table.version >= self.version
        self.version = table.version

    @invariant()
    def the_dealer_is_never_left_without_a_way_on(self):
        state = self.table.state
        assert state["questions"] or state["coup"]["step"]["type"] in ("draw", "done")
        if state["screen"]["waiting"] and self.zones == [None]:
            assert state["questions"]


def winner_of_hands(cards):
    player, banker = (
        sum("A23456789".find(card["card"][0]) + 1 for card in cards if card["hand"] == hand) % 10
        for hand in ("player", "banker")
    )
    return "tie" if player == banker else "player" if player > banker else "banker"


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=120, stateful_step_count=40, deadline=None, derandomize=True
)
