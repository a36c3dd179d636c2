"""Text as editors, shells and spreadsheets really save it."""

import codecs
import re
from collections.abc import Iterator
from typing import BinaryIO

from dealer.errors import BadInput

_LONGEST_LINE = 2**20
_RESULTS = re.compile(r"BANKER|BANCO|PLAYER|PUNTO|TIE|[BPT]+")
_RUN_BY_SPREADSHEETS = re.compile(r"'*[=+\-@\t\r]")
_UTF16_MARKS = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE


def decode_text(raw: bytes) -> str:
    """UTF-8 or UTF-16, with or without a mark, or else Windows' own; any line ending."""
    if raw.startswith(_UTF16_MARKS):
        text = raw.decode("utf-16", errors="replace")
    else:
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = raw.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


def words(text: str) -> list[str]:
    """Separated as they are typed, or as a spreadsheet saves them."""
    return re.findall(r"""[^\s,;"'\x1a]+""", text)


def as_cell(text: str) -> str:
    """A spreadsheet would run a name such as =1+1."""
    return f"'{text}" if _RUN_BY_SPREADSHEETS.match(text) else text


def from_cell(cell: str) -> str:
    return cell.removeprefix("'") if _RUN_BY_SPREADSHEETS.match(cell) else cell


def read_results(line: str) -> str:
    """As the letters B, P and T. What follows a # is a comment."""
    letters = []
    for word in words(line.partition("#")[0].upper()):
        if not _RESULTS.fullmatch(word):
            raise BadInput(f"Unknown result {word[:30]!r}: use B, P and T.")
        letters.append(word[0] if word.strip("BPT") else word)
    return "".join(letters)


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Each line as soon as it has arrived."""
    while raw := stream.readline(_LONGEST_LINE + 1):
        if len(raw) > _LONGEST_LINE:
            raise BadInput("A line is over the limit of 1 MB.")
        if raw.startswith(_UTF16_MARKS):
            raw += stream.read()  # A newline byte need not end a line in UTF-16.
        yield from decode_text(raw).removesuffix("\n").split("\n")
