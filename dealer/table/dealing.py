"""Moves waiting cards into coups, and gets back in step after a lost or extra card."""

from collections.abc import Sequence
from itertools import takewhile

from dealer.rules.cards import RANKS, Card
from dealer.rules.coup import Choose, Draw
from dealer.table import events as ev
from dealer.table.draft import Draft
from dealer.table.settling import replay
from dealer.table.state import Coup, Pace, Table, TableCard

_UNSEEN = ev.Entry(source="unseen")


def advance(draft: Draft) -> None:
    """Place every card that can be placed. Those that remain are what the dealer is asked about."""
    while draft.table.waiting and _place_next(draft):
        pass
    table, coup = draft.table, draft.table.coup
    if 0 < len(coup.cards) < len(table.game.opening) and not (coup.stalled or coup.void):
        last = table.cards[coup.cards[-1]]
        alone = draft.now - last.at > draft.pace.lone_card
        if last.timed and alone and last.id != coup.stalled_after:
            draft.add(ev.CoupStalled(coup=coup.id, after=last.id))


def _place_next(draft: Draft) -> bool:
    table = draft.table
    if table.burn.wanted and not table.coups[0].cards:
        if table.burn.pending:
            return _turn_burn_card(draft)
        if _pass_burned_card(draft):
            return True
    if finished := table.coup_to_overdraw:
        return _follow_finished_coup(draft, finished)
    if any(not card.typed and _is_next_coups(card, table.coup) for card in _queue(table)):
        _file_swept_coup(draft)
        return True
    if table.coup.stalled:
        return _follow_stall(draft)
    return _deal_one(draft) or _split_blocked_coup(draft)


def _queue(table: Table) -> list[TableCard]:
    return table.look_up(table.waiting)


def _ids(cards: Sequence[TableCard]) -> tuple[str, ...]:
    return tuple(card.id for card in cards)


def _deal_one(draft: Draft) -> bool:
    table, coup = draft.table, draft.table.coup
    step = table.play(coup).step
    if isinstance(step, Draw):
        for card in _queue(table):
            if card.zone in (None, step.hand):
                draft.deal(card.id)
                replay(draft, coup.id)
                return True
    if isinstance(step, Choose) and (zone := _queue(table)[0].zone):
        slots = [card.slot for card in table.look_up(coup.cards)]
        for choices in ((*coup.choices, option) for option in step.options):
            if table.game.play(slots, choices).step == Draw(zone):
                draft.add(ev.ChoicesSet(coup=coup.id, choices=choices))
                return True
    return False


def _turn_burn_card(draft: Draft) -> bool:
    first = _queue(draft.table)[0]
    if not isinstance(first.slot, Card):
        return False
    unseen = min(RANKS.index(first.slot.rank) + 1, 10)
    draft.add(ev.BurnCardTurned(card_id=first.id, unseen=unseen))
    return True


def _pass_burned_card(draft: Draft) -> bool:
    """A camera under the shoe sees the face-down burn; one above the table does not."""
    table, burn = draft.table, draft.table.burn
    if burn.card_id is None or len(burn.passed) == burn.unseen:
        return False
    before, card = table.cards[(burn.card_id, *burn.passed)[-1]], _queue(table)[0]
    if not card.timed or card.at - before.at > draft.pace.overdraw:
        return False
    draft.add(ev.BurnPassed(card_id=card.id))
    return True


def _burst(cards: Sequence[TableCard], after: float, pace: Pace) -> list[TableCard]:
    """The leading cards that each came at once after the one before."""
    burst: list[TableCard] = []
    for card in cards:
        if not card.timed or card.at - (burst[-1].at if burst else after) > pace.overdraw:
            break
        burst.append(card)
    return burst


def longest_pause(cards: Sequence[TableCard], places: range) -> tuple[float, int]:
    """The longest wait before one of those places, and the place."""
    waits = (
        (cards[i].at - cards[i - 1].at, i) for i in places if i < len(cards) and cards[i].timed
    )
    return max(waits, default=(0, 0))


def _follow_finished_coup(draft: Draft, finished: Coup) -> bool:
    table, queue = draft.table, _queue(draft.table)
    if queue[0].zone:
        surplus = list(takewhile(lambda card: not _is_next_coups(card, finished), queue))
    else:
        ended = max((card.at for card in table.look_up(finished.cards)), default=-float("inf"))
        surplus = _burst(queue, ended, draft.pace)
    if surplus and _split_overrun(draft, finished, surplus):
        return True
    if len(surplus) == len(queue) and finished.swept_at is None:
        return False
    if surplus:
        draft.burn(_ids(surplus))
        draft.doubt(finished.id, "An extra card was burned without an answer.")
    if draft.table.waiting:
        begin_next_coup(draft)
    return True


def _is_next_coups(card: TableCard, coup: Coup) -> bool:
    return card.typed or (coup.swept_at is not None and card.at > coup.swept_at)


def begin_next_coup(draft: Draft) -> None:
    """From here on, no waiting card is the last coup's."""
    if draft.table.is_over(draft.table.coup):
        draft.open_coup()
    if not draft.table.coup.announced:
        draft.add(ev.CoupAnnounced(coup=draft.table.coup.id))


def _split_overrun(draft: Draft, finished: Coup, surplus: list[TableCard]) -> bool:
    """So many cards have followed that they can only be another coup."""
    table = draft.table
    run, opening = table.look_up(finished.cards) + surplus, len(table.game.opening)
    wait, place = longest_pause(run, range(1, len(finished.cards)))
    if wait > draft.pace.overdraw and len(run) - place >= opening:
        split_coup(draft, finished, place, "A card seems to have been missed.")
    elif len(surplus) >= opening:
        begin_next_coup(draft)
        draft.doubt(draft.table.coup.id, "It began with no break after the coup before.")
    else:
        return False
    return True


def _split_blocked_coup(draft: Draft) -> bool:
    """Nobody has answered, and the next coup is already being dealt."""
    table, game = draft.table, draft.table.game
    run = table.look_up(table.coup.cards + table.waiting)
    wait, place = longest_pause(run, range(1, game.most_cards + 1))
    clear_break = wait > draft.pace.overdraw or len(run) >= game.most_cards + len(game.opening)
    if not place or len(run) <= game.most_cards or len(run) - place < len(game.opening):
        return False
    if not clear_break:
        return False
    for card in run[len(table.coup.cards) : place]:
        draft.deal(card.id)
    split_coup(draft, draft.table.coup, place, "A question about it was never answered.")
    return True


def split_coup(draft: Draft, coup: Coup, place: int, doubt: str) -> None:
    """File the cards before `place` as a doubtful coup; the rest start the next."""
    if coup.id == draft.table.coup.id:
        draft.open_coup()
    begin_next_coup(draft)
    draft.requeue(coup.cards[place:])
    draft.doubt(coup.id, doubt)
    replay(draft, coup.id)


def _file_swept_coup(draft: Draft) -> None:
    """The table was cleared with the coup unfinished, and the next one has begun."""
    coup, game = draft.table.coup, draft.table.game
    left = [card for card in _queue(draft.table) if not _is_next_coups(card, coup)]
    for hand in game.opening[len(coup.cards) :]:
        if not left:
            break
        # A card that was never seen holds its place, so the others stay in their hands.
        card = next((card for card in left if card.zone == hand), None)
        left = [other for other in left if other is not card]
        draft.deal(card.id if card else draft.draw(_UNSEEN, left[0].at, hand))
    for card in sorted(left, key=lambda card: card.zone != game.hands[0]):
        draft.deal(card.id)
    doubt = "The cards were swept before it was finished."
    split_coup(draft, draft.table.coup, len(draft.table.coup.cards), doubt)


def _follow_stall(draft: Draft) -> bool:
    """A whole opening in one go means the stalled cards were strays. Fewer carry the coup on."""
    table, queue = draft.table, _queue(draft.table)
    burst = _burst(queue, queue[0].at, draft.pace)
    if len(burst) >= len(table.game.opening):
        draft.burn(table.coup.cards)
        if table.coup.bets:
            draft.doubt(table.coup.id, "A lone card before it was burned without an answer.")
    elif len(burst) == len(queue) and draft.now - burst[-1].at <= draft.pace.overdraw:
        return False
    elif burst:
        draft.doubt(table.coup.id, "It went on after a long break, without an answer.")
    draft.end_stall()
    return True
