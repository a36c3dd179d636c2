import hashlib
from contextlib import ExitStack, closing
from pathlib import Path

import click

from dealer.cli import options
from dealer.cli.output import complain, emit, hands_text
from dealer.cli.reading import load_recogniser
from dealer.live import scanning
from dealer.live.session import Session
from dealer.rulebook import load_rules
from dealer.settings import Settings
from dealer.store.log import Log
from dealer.table.state import Pace
from dealer.table.views import Json
from dealer.vision.capture import Recording
from dealer.vision.pipeline import Pipeline


@click.command()
@click.argument("video", type=click.Path(path_type=Path))
@options.view
@options.player_side
@options.overdraw_seconds
@options.rules
@click.option("--burn", is_flag=True, help="The recording starts with the burn card.")
@click.option(
    "--decks",
    type=click.IntRange(1, 8),
    help="The recording is one shoe of this many decks: count its cards and their copies.",
)
@click.option("--save", is_flag=True, help="File the coups in the data folder.")
@options.model
@options.data
@options.as_json
def scan(
    video: Path,
    rules_name: str | None,
    burn: bool,
    decks: int | None,
    save: bool,
    model: Path | None,
    data: Path,
    as_json: bool,
    **flags: str | float | None,
) -> None:
    """Read a recording, going on with best guesses."""
    settings, rules = options.overridden(Settings(), **flags), load_rules(rules_name)
    rules = rules.model_copy(update={"decks": decks or rules.decks, "face_down": False})
    recording = Recording(video)
    with ExitStack() as files:
        # Opened before the long part, so that a folder in use is refused at once.
        store = files.enter_context(closing(Log.open(data))) if save else None
        log = files.enter_context(closing(Log.in_memory()))
        pace = Pace(overdraw=settings.overdraw_seconds)
        session = Session(log, rules, 0, pace, unattended=True, counted=bool(decks), burn=burn)
        pipeline = Pipeline(load_recogniser(model, data), settings.for_hands(rules.engine.hands))
        for line in scanning.scan(recording.frames(), pipeline, session):
            emit(line, _text(line), as_json)
        if recording.ended_early_at is not None:
            complain(f"{video} breaks off at {recording.ended_early_at:.1f} s, before its end.")
        if not session.table.cards:
            click.echo(f"No cards were seen in {video}.", err=True)
        elif store:
            with video.open("rb") as file:
                filed = store.file_recording(log, hashlib.file_digest(file, "sha256").hexdigest())
            click.echo(f"{'Filed' if filed else 'It was filed already'} in {data}.", err=True)


def _text(line: Json) -> str:
    doubt = "" if line["sure"] else " (unsure)"
    if line["type"] == "card":
        return f"{line['t']:8.2f} s  {line['card'] or '??'}{doubt}"
    verdicts = {None: "void" if line["void"] else "unfinished", "tie": "tie"}
    winners = line["outcomes"].values() or [None]
    verdict = ", ".join(verdicts.get(winner, f"{winner} wins".capitalize()) for winner in winners)
    return f"{hands_text(line)}: {verdict}{doubt}"
