import csv
import io
import json
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import click

from dealer.cli import options
from dealer.errors import BadInput
from dealer.history import keeping, sheet
from dealer.history.reading import read_records
from dealer.store.log import Log
from dealer.text import decode_text

MOST_MEGABYTES = 200


@click.group()
def history() -> None:
    """Export and import hand history."""


@history.command()
@click.option("--format", "kind", type=click.Choice(["jsonl", "csv"]), default="jsonl")
@options.data
@click.option("--json", "as_json", is_flag=True, help="The same as --format jsonl.")
def export(kind: str, data: Path, as_json: bool) -> None:
    """Print every finished coup. The table may be running."""
    assert isinstance(sys.stdout, io.TextIOWrapper)
    with closing(Log.to_read(data)) as log:
        if as_json or kind == "jsonl":
            for record in keeping.records(log):
                print(json.dumps(record.as_json()))
            return
        # The mark tells Excel that names are in UTF-8.
        sys.stdout.reconfigure(encoding="utf-8-sig", newline="")
        rows = csv.writer(sys.stdout)
        rows.writerow(sheet.COLUMNS)
        rows.writerows(map(sheet.row_of, keeping.records(log)))


@history.command("import")
@click.argument("file", type=click.File("rb"))
@options.data
@click.option("--json", "as_json", is_flag=True, help="Print the file's coups, one a line.")
def import_(file: BinaryIO, data: Path, as_json: bool) -> None:
    """Add the coups of an export, or of a list of cards or results. With -, read stdin."""
    raw = file.read(MOST_MEGABYTES * 2**20 + 1)
    if len(raw) > MOST_MEGABYTES * 2**20:
        raise BadInput(f"That file is over the limit of {MOST_MEGABYTES} MB.")
    found = read_records(decode_text(raw))
    with closing(Log.open(data)) as log:
        added = keeping.keep(log, found, time.time())
    for record in found if as_json else ():
        print(json.dumps(record.as_json()))
    click.echo(f"Coups added: {added}. Already there: {len(found) - added}.", err=True)
