import re
import sys
from collections.abc import Iterator, Sequence

import click

from dealer.cli import options
from dealer.cli.output import emit, hands_text
from dealer.errors import BadInput
from dealer.rules.cards import Card
from dealer.rules.coup import Choose, Done, Slot
from dealer.rules.money import format_money, parse_money
from dealer.rules.presets import Rules
from dealer.table.views import Json, call_of, describe
from dealer.text import decode_text

_LARGEST_INPUT = 64 * 1024 * 1024


@click.command()
@click.argument("cards", nargs=-1, metavar="CARD...")
@click.option("--bet", "bets", multiple=True, metavar="SPOT=STAKE", help="Such as banker=12.50.")
@click.option("--choose", default="", metavar="draw,stand,...", help="The choices, in turn.")
@options.rules
@options.as_json
def coup(
    cards: tuple[str, ...],
    bets: tuple[str, ...],
    choose: str,
    rules_name: str | None,
    as_json: bool,
) -> None:
    """Play one coup from its cards in shoe order. With -, read one coup a line from stdin."""
    rules = options.load_rules(rules_name)
    stakes, choices = _stakes(bets, rules), _words(choose.lower())
    if cards != ("-",):
        emit(*_play(_words(" ".join(cards)), choices, stakes, rules), as_json)
        return
    for number, words in _coups_on_stdin():
        try:
            emit(*_play(words, choices, stakes, rules), as_json)
        except BadInput as error:
            raise BadInput(f"Line {number}: {error}") from error


def _words(text: str) -> list[str]:
    return re.findall(r"""[^\s,;"']+""", text)


def _coups_on_stdin() -> Iterator[tuple[int, list[str]]]:
    raw = sys.stdin.buffer.read(_LARGEST_INPUT + 1)
    if len(raw) > _LARGEST_INPUT:
        raise BadInput(f"The input is over the limit of {_LARGEST_INPUT // 2**20} MB.")
    numbered = enumerate(decode_text(raw).rstrip("\x1a").split("\n"), 1)
    lines = [(n, words) for n, line in numbered if (words := _words(line.partition("#")[0]))]
    if lines and all(len(words) == 1 for _, words in lines):
        # A column of single cards can only be meant as one coup.
        for number, (word,) in lines:
            try:
                Card.parse(word)
            except BadInput as error:
                raise BadInput(f"Line {number}: {error}") from error
        lines = [(lines[-1][0], [words[0] for _, words in lines])]
    yield from lines


def _stakes(bets: Sequence[str], rules: Rules) -> dict[str, int]:
    stakes: dict[str, int] = {}
    for bet in bets:
        spot, equals, amount = bet.partition("=")
        if not equals:
            raise BadInput(f"Give a bet as SPOT=STAKE, such as banker=25, not {bet[:30]!r}.")
        spot = spot.strip().lower()
        rules.check_spot(spot)
        stakes[spot] = stakes.get(spot, 0) + parse_money(amount)
    return stakes


def _play(
    words: list[str], choices: list[str], stakes: dict[str, int], rules: Rules
) -> tuple[Json, str]:
    cards = [Card.parse(word) for word in words]
    play = rules.engine.play(cards, choices)
    if surplus := cards[play.cards_used :]:
        if isinstance(play.step, Choose):
            choice = "|".join(play.step.options)
            raise BadInput(f"{play.reason}: say which with --choose {choice}.")
        names = " ".join(map(str, surplus[:6]))
        raise BadInput(f"Too many cards: the coup ends after {play.cards_used}, leaving {names}.")
    if isinstance(play.step, Done) and (unused := choices[play.choices_used :]):
        raise BadInput(f"Too many choices: nobody is asked to choose {unused[0]!r} in this coup.")

    hands: dict[str, list[Slot]] = {
        h: [cards[n] for n in places] for h, places in play.hands.items()
    }
    result = play.result
    net = {spot: rules.net(spot, stake, result) for spot, stake in stakes.items() if result}
    line = describe(rules.engine, play, hands, sure=True) | {"net": net}
    text = [hands_text(line), f"{play.reason}.", f"{call_of(play)}."]
    for spot, cents in net.items():
        verdict = (
            f"{'wins' if cents > 0 else 'loses'} {format_money(abs(cents))}" if cents else "pushes"
        )
        text.append(f"{format_money(stakes[spot])} on {spot} {verdict}.")
    return line, "\n".join(text)
