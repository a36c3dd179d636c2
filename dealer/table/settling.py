"""Keeps a coup's settlement true to its cards and bets, whatever changed them."""

from dealer.rules.coup import Done, Draw
from dealer.table import events as ev
from dealer.table.draft import Draft
from dealer.table.games import stakes_of


def replay(draft: Draft, coup_id: str) -> None:
    """Play that coup alone again. A reversal and its new settlement share the draft."""
    coup = draft.table.find_coup(coup_id)
    play = draft.table.play(coup)
    # Choices that the cards no longer call for must not answer some later question.
    if isinstance(play.step, Draw | Done) and len(coup.choices) > play.choices_used:
        draft.add(ev.ChoicesSet(coup=coup_id, choices=coup.choices[: play.choices_used]))
    if coup.void is not ev.Void.BY_DEALER:
        short = coup_id != draft.table.coup.id and isinstance(play.step, Draw)
        if short != bool(coup.void):
            draft.add(ev.CoupVoided(coup=coup_id, void=ev.Void.SHORT if short else None))

    due = None
    if play.result and coup.void is not ev.Void.BY_DEALER:
        payouts = stakes_of(draft.table).payouts(draft.table, coup, play.result)
        due = ev.CoupSettled(coup=coup_id, outcomes=dict(play.result.outcomes), payouts=payouts)
    if due == coup.settlement:
        return
    if coup.settlement:
        draft.add(ev.SettlementReversed(coup=coup_id))
    # No money first moves on a doubtful coup until the dealer has looked at it.
    if due and (coup.settlement or not (coup.doubt and coup.bets)):
        draft.add(due)


def replay_holder(draft: Draft, card_id: str) -> None:
    if coup := draft.table.coup_holding(card_id):
        replay(draft, coup.id)
