"""What the table is told: on the screen, and aloud."""

from dealer.rules.coup import Call, Choose, Done, Draw, Play, Show
from dealer.table.questions import Question
from dealer.table.state import Phase, Table
from dealer.table.views.coups import Json, summary


def call_of(play: Play) -> str:
    if play.result:
        return play.result.call
    assert not isinstance(play.step, Done)
    hand = play.step.hand.title()
    if isinstance(play.step, Show):
        return f"{hand} turns the cards"
    return f"Card for {hand}" if isinstance(play.step, Draw) else f"Waiting for {hand}"


def written_call(table: Table, questions: list[Question]) -> tuple[str, str]:
    coup, burn, play = table.coup, table.burn, table.play(table.coup)
    # While the opening is still being dealt, a doubt about one card need not stop the next.
    dealing_on = isinstance(play.step, Draw) and coup.cards and not table.waiting
    if questions and not (dealing_on and questions[0].kind == "card"):
        return questions[0].call, questions[0].text
    finished = "The shoe is finished: start a new one."
    if table.phase is Phase.RESULT:
        reason = "Stakes go back." if coup.void else f"{play.reason}."
        if coup.doubt and not (coup.settlement or coup.void):
            reason = f"Not settled. {coup.doubt} Check the cards."
        return summary(table, coup), f"{reason} {finished}" if table.shoe_finished else reason
    if table.phase is Phase.DEALING:
        return call_of(play), f"{play.reason}." if play.reason else ""
    if table.shoe_finished:
        return "New shoe, please", finished
    if burn.pending:
        return "Turn the burn card", "Its value says how many more to burn."
    if table.burn_may_pass:
        return f"Burn {burn.unseen} face down", "Then take the bets and deal."
    last = "Last coup of the shoe. " if coup.last_of_shoe else ""
    last = "The cards have been reshuffled. " if coup.follows_reshuffle and not last else last
    call = "No more bets" if coup.bets_closed else "Place your bets"
    return call, f"{last}The first card goes to {table.game.opening[0].title()}."


def spoken_calls(table: Table, questions: list[Question]) -> list[Json]:
    """All of the current coup's, so that a screen that skips a state misses none."""
    calls = [(f"{table.coup.id}:{key}", call) for key, call in _so_far(table)]
    for question in questions[:1]:
        if question.kind not in ("show", "choice"):
            phrase = "which-card" if question.kind in ("card", "suit") else "question"
            calls.append((question.id, Call(phrase)))
    return [
        {"id": f"{key}:{call.phrase}{call.numbers}", "phrase": call.phrase, "numbers": call.numbers}
        for key, call in calls
    ]


def _so_far(table: Table) -> list[tuple[int, Call]]:
    """Each with a number that tells it from an equal call earlier in the coup."""
    coup, play = table.coup, table.play(table.coup)
    calls = [Call("last-coup")] if coup.last_of_shoe else []
    if table.phase is not Phase.BETTING or coup.bets_closed:
        calls.append(Call("no-more-bets"))
    elif table.burn.pending:
        calls.append(Call("turn-burn-card"))
    elif table.burn_may_pass:
        calls.append(Call("burn", (table.burn.unseen,)))
    elif not table.shoe_finished:
        calls.append(Call("place-bets"))
    in_play = [Call("void")] if coup.void else list(play.calls)
    if isinstance(play.step, Show) and not coup.void:
        in_play.append(Call(f"turn-{play.step.hand}"))
    if isinstance(play.step, Choose) and not coup.void:
        in_play.append(Call(f"{play.step.hand}-chooses"))
    ending = [(0, Call("new-shoe"))] if table.shoe_finished else []
    return [*((0, call) for call in calls), *enumerate(in_play), *ending]
