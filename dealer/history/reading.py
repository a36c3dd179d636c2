"""Reads a file of coups: an export, a spreadsheet of hands, or a list of cards or of results."""

import csv
import hashlib
import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from dealer.errors import BadInput
from dealer.history import sheet
from dealer.history.record import Record
from dealer.rules.cards import Card
from dealer.rules.punto_banco import PuntoBanco
from dealer.text import read_results, words

_GAME = PuntoBanco()
_WINNERS = {"B": "banker", "P": "player", "T": "tie"}
_MOST_TITLE_ROWS, _LONGEST_LIST = 20, 200_000
_KNOWN_BY = {
    *("version", "id", "time", "source", "evening", "shoe", "coup", "game", "hands", "outcomes"),
    *("step", "cards", "choices", "bets", "house", "sure", "void", "doubt"),
}
"""Never change these, or a list imported long ago would count as new."""
csv.field_size_limit(2**24)  # The steps of a coup that was much argued over fill one cell.


def read_records(text: str) -> Iterator[Record]:
    """One at a time, since a whole file of them may not fit in memory. An error names the row."""
    is_json = re.match(r"\s*\{", text)
    # A coup with no id is known by its list and its place there, however the list was saved.
    whole, place, waiting = hashlib.sha256(), 0, list[tuple[int, Record]]()
    found = _json_lines(text) if is_json else _sheet(text) or _plain_list(text)
    for place, record in enumerate(found, 1):
        whole.update(record.as_text(_KNOWN_BY).encode())
        if waiting or not record.id:
            waiting.append((place, record))
        else:
            yield record
        if len(waiting) > _LONGEST_LIST:
            raise BadInput(f"A file may hold at most {_LONGEST_LIST:,} coups without an id.")
    if not place:
        raise BadInput("There are no coups in it.")
    name = f"list-{whole.hexdigest()[:24]}"
    for place, record in waiting:
        yield record.model_copy(update={"id": record.id or f"{name}-{place}"})


@contextmanager
def _row(number: int) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"Row {number}: {error}") from error


def _json_lines(text: str) -> Iterator[Record]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip(" \t\x1a"):
            with _row(number):
                try:
                    fields = json.loads(line)
                except (ValueError, RecursionError) as error:
                    raise BadInput("That is not a whole JSON object.") from error
                if not (isinstance(fields, dict) and fields.get("type") == "card"):
                    yield _from_fields(fields)


def _sheet(text: str) -> Iterator[Record] | None:
    """None unless a row near the top names the columns."""
    for skipped, line in enumerate(islice(io.StringIO(text), _MOST_TITLE_ROWS)):
        for delimiter in ",;\t":
            names = [
                "_".join(cell.replace('"', "").lower().split()) for cell in line.split(delimiter)
            ]
            has_hands = {"player", "banker"} <= {*names} and not {*names} <= {*_WINNERS.values()}
            if has_hands or "winner" in names or _heads_hands(names, text):
                return _sheet_rows(text, skipped, delimiter, names)
    return None


def _heads_hands(names: list[str], text: str) -> bool:
    """A row of just "player, banker" may as well be two results, unless cards follow."""
    return sorted(names) == ["banker", "player"] and any(c.isdigit() for c in text)


def _sheet_rows(text: str, skipped: int, delimiter: str, names: list[str]) -> Iterator[Record]:
    rows = csv.reader(islice(io.StringIO(text), skipped + 1, None), delimiter=delimiter)
    if {"version", "source", "step"}.isdisjoint(names):
        names = ["their own id" if name == "id" else name for name in names]
    try:
        for row in rows:
            cells = [cell.strip(" \t\x1a") for cell in row]
            with _row(skipped + 1 + rows.line_num):
                if any(cells[len(names) :]):
                    raise BadInput("It has more cells than there are headings.")
                if any(cells):
                    yield _from_fields(sheet.fields_of(dict(zip(names, cells, strict=False))))
    except csv.Error as error:
        raise BadInput(f"Row {skipped + 1 + rows.line_num}: {error}.") from error


def _from_fields(fields: Any) -> Record:
    """Dealer's own records are taken as they are. Anyone else's are played through the rules."""
    if not isinstance(fields, dict) or (fields.get("id") and "hands" in fields):
        record = Record.checked(fields)
        record.as_text({"step", "rules"})
        return record
    hands = fields.get("hands") or {hand: fields.get(hand) or [] for hand in _GAME.hands}
    outcomes = fields.get("outcomes") or {}
    said = outcomes.get("main") if isinstance(outcomes, dict) else None
    winner = _winner(str(said or fields.get("winner") or ""))
    given = Record.checked({"hands": hands, "game": fields.get("game", _GAME.name)})
    if given.game != _GAME.name:
        raise BadInput("id: a coup of that game can be read only as Dealer exported it.")
    player, banker = (given.hands.get(hand, []) for hand in ("player", "banker"))
    if not (player or banker) and winner:
        return _result_only(winner)
    dealt = [*player[:1], *banker[:1], *player[1:2], *banker[1:2], *player[2:], *banker[2:]]
    played = _played([Card.parse(name or "??") for name in dealt])
    if not played or played.hands != given.hands:
        raise BadInput("Those hands are not a whole coup by the drawing rules.")
    if winner not in (None, played.outcomes["main"]):
        raise BadInput(f"By its cards the winner is {played.outcomes['main']}, not {winner}.")
    return played


def _winner(typed: str) -> str | None:
    letters = read_results(typed)
    if len(letters) > 1:
        raise BadInput("winner: give one of B, P and T.")
    return _WINNERS.get(letters)


def _plain_list(text: str) -> Iterator[Record]:
    lines = [line.partition("#")[0] for line in text.split("\n")]
    if len(text) > _LONGEST_LIST:
        raise BadInput(f"A plain list may hold at most {_LONGEST_LIST:,} characters.")
    # T is both a tie and a ten, so the first word that is neither says which list this is.
    of_results = _is_results(next((w for w in words(" ".join(lines)) if w.upper() != "T"), "T"))
    pending: list[Card] = []
    for number, line in enumerate(lines, 1):
        with _row(number):
            if of_results:
                yield from (_result_only(_WINNERS[letter]) for letter in read_results(line))
                continue
            for name in words(line):
                pending.append(Card.parse(name))
                last_row = number
                if played := _played(pending):
                    yield played
                    pending = []
    if pending:
        raise BadInput(f"Row {last_row}: the last {len(pending)} cards do not make a whole coup.")


def _is_results(line: str) -> bool:
    try:
        return bool(read_results(line))
    except BadInput:
        return False


def _played(cards: list[Card]) -> Record | None:
    play = _GAME.play(cards)
    if not play.result:
        return None
    hands = {hand: [str(cards[n]) for n in places] for hand, places in play.hands.items()}
    names = list(map(str, cards))
    return Record.checked({"hands": hands, "outcomes": play.result.outcomes, "cards": names})


def _result_only(winner: str) -> Record:
    return Record.checked({"hands": {"player": [], "banker": []}, "outcomes": {"main": winner}})
