from pathlib import Path

import click

from dealer.cli import options
from dealer.cli.output import complain, emit
from dealer.errors import BadInput
from dealer.vision.capture import load_photo
from dealer.vision.recogniser import Recogniser


@click.command()
@click.argument("images", nargs=-1, required=True, metavar="IMAGE...")
@options.as_json
def read(images: tuple[str, ...], as_json: bool) -> int:
    """Read the cards in photos."""
    recogniser, status = Recogniser(), 0
    for image in images:
        try:
            seen = recogniser.read_photo(load_photo(Path(image)))
        except BadInput as error:
            complain(str(error))
            status = 2
            continue
        cards = [{"card": str(card.best), "sure": card.reading.sure} for card in seen]
        names = (f"{card['card']}{'' if card['sure'] else ' (unsure)'}" for card in cards)
        emit({"file": image, "cards": cards}, f"{image}: {', '.join(names) or 'no cards'}", as_json)
    return status
