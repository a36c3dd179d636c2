"""Results go to stdout, messages to stderr."""

import json
from typing import Any

import click


def complain(message: str) -> None:
    click.echo(f"dealer: {' '.join(message.split())}", err=True)


def emit(line: dict[str, Any], text: str, as_json: bool) -> None:
    click.echo(json.dumps(line) if as_json else text)


def hands_text(coup: dict[str, Any]) -> str:
    def hand_text(hand: str, cards: list[str | None]) -> str:
        total = coup.get(f"{hand}_total")
        names = " ".join(card or "??" for card in cards) or "-"
        return f"{hand.title()} {names}" + (f" ({total})" if cards and total is not None else "")

    return ", ".join(hand_text(hand, cards) for hand, cards in coup["hands"].items())
