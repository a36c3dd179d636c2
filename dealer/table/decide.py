"""Turns a command into events, or raises the reason why it cannot be done."""

from collections.abc import Callable
from typing import assert_never

from dealer.errors import Refused
from dealer.rules.money import MOST_CENTS, format_money
from dealer.rules.presets import Rules
from dealer.table import commands as cmd
from dealer.table import corrections, entering, questions
from dealer.table import events as ev
from dealer.table.dealing import advance, begin_next_coup, burn_surplus
from dealer.table.draft import Draft
from dealer.table.games import stakes_of
from dealer.table.state import Phase

MOST_PLAYERS = 50


def open_table(
    rules: Rules, new_id: Callable[[], str], *, burn: bool = False, counted: bool = True
) -> list[ev.Event]:
    """The first events of a log."""
    shoe = ev.ShoeOpened(
        shoe=new_id(),
        number=1,
        rules=rules,
        burn=burn,
        counted=counted,
        accounts={},
        coups_played=0,
        version=0,
    )
    return [shoe, ev.CoupOpened(coup=new_id())]


def decide(draft: Draft, command: cmd.Command | cmd.Report, next_rules: Rules | None) -> None:
    """`next_rules`, if given, take over when a shoe is started."""
    match command:
        case cmd.BuyIn():
            _buy_in(draft, command)
        case cmd.Bet():
            _bet(draft, command)
        case cmd.TypeCard():
            entering.type_card(draft, command)
        case cmd.SeeCard():
            advance(draft)  # Notices a stall even if no tick came in the silence.
            entering.see_card(draft, command)
        case cmd.RereadCard():
            entering.reread_card(draft, command)
        case cmd.MoveCard():
            entering.move_card(draft, command)
        case cmd.Sweep():
            _sweep(draft, command)
        case cmd.Answer():
            questions.answer(draft, command)
        case cmd.Undo():
            corrections.undo(draft)
        case cmd.NextCoup():
            _next_coup(draft)
        case cmd.NewShoe():
            _new_shoe(draft, command, next_rules or draft.table.rules)
        case cmd.Pause():
            if command.paused != draft.table.paused:
                draft.add(ev.ReadingPaused(paused=command.paused))
        case cmd.LastCoup():
            _call_last_coup(draft, command.last)
        case cmd.Tick():
            pass
        case _ if isinstance(command, cmd.Correction):
            corrections.correct(draft, command)
        case _:
            assert_never(command)
    advance(draft)


def _buy_in(draft: Draft, command: cmd.BuyIn) -> None:
    balances = draft.table.balances
    player = draft.table.find_player(command.player) or command.player
    if player not in balances and len(balances) >= MOST_PLAYERS:
        raise Refused(f"The table is full: it seats {MOST_PLAYERS}.")
    if balances.get(player, 0) + command.cents > MOST_CENTS:
        raise Refused(f"{player} would hold more than the limit of {format_money(MOST_CENTS)}.")
    draft.add(ev.BoughtIn(player=player, cents=command.cents))


def _bet(draft: Draft, command: cmd.Bet) -> None:
    draft.table.rules.check_spot(command.spot)
    player = draft.table.seated(command.player)
    if draft.table.phase is Phase.DEALING:
        raise Refused("Bets closed with the first card. Finish the coup, or correct its bets.")
    if draft.table.waiting:
        raise Refused("Another card is out of the shoe. Answer the question about it first.")
    if draft.table.phase is Phase.RESULT:
        draft.open_coup()
    stakes_of(draft.table).check_bet(draft.table, player, command.spot, command.cents)
    coup = draft.table.coup
    draft.add(ev.BetSet(coup=coup.id, player=player, spot=command.spot, cents=command.cents))


def _sweep(draft: Draft, report: cmd.Sweep) -> None:
    table = draft.table
    coup = table.coup if table.phase is Phase.DEALING else table.latest_dealt
    begun = coup.cards or table.phase is Phase.DEALING
    if begun and coup.swept_at is None and (report.witnessed or table.is_over(coup)):
        draft.add(ev.CoupSwept(coup=coup.id, at=report.at))


def _next_coup(draft: Draft) -> None:
    if draft.table.phase is Phase.DEALING:
        raise Refused("This coup is not finished. Deal on, or void it.")
    if draft.table.phase is Phase.RESULT:
        burn_surplus(draft, draft.table.coup, draft.table.waiting)
        begin_next_coup(draft)


def _call_last_coup(draft: Draft, last: bool) -> None:
    if last and draft.table.phase is Phase.RESULT and not draft.table.shoe_finished:
        draft.open_coup()
    for coup in draft.table.coups[-2:]:
        wanted = last and (coup.last_of_shoe or coup is draft.table.coup)
        if coup.last_of_shoe != wanted:
            draft.add(ev.LastCoupCalled(coup=coup.id, last=wanted))


def _new_shoe(draft: Draft, command: cmd.NewShoe, rules: Rules) -> None:
    table = draft.table
    if table.phase is Phase.DEALING:
        raise Refused("A coup is being dealt. Finish it or void it, then start the shoe.")
    for number, coup in enumerate(table.coups, 1):
        if coup.cards and coup.bets and not (coup.settlement or coup.void):
            raise Refused(f"Coup {number} has bets that are not settled. Put it right or void it.")
    changes = command.model_dump(include={"decks", "optional_player_draw"}, exclude_none=True)
    rules = rules.model_copy(update=changes)
    latest = table.look_up(table.latest_dealt.cards + table.waiting)
    draft.burn(table.waiting)
    draft.add(
        ev.ShoeOpened(
            shoe=draft.new_id(),
            number=table.shoe_number + bool(table.cards_out),
            rules=rules,
            burn=command.burn,
            counted=table.counted,
            accounts=dict(table.accounts),
            coups_played=table.coups_played,
            version=draft.table.version + 1,
            left_out=tuple(c.card for c in latest if c.card and c.shown) or table.left_out,
        )
    )
    draft.open_coup()
    for (player, spot), cents in table.coup.bets.items() if not table.coup.cards else ():
        if spot in rules.pays:
            draft.add(ev.BetSet(coup=draft.table.coup.id, player=player, spot=spot, cents=cents))
