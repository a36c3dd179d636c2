import time
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import click

from dealer.cli import options
from dealer.cli.output import complain
from dealer.cli.running import run_until_stopped
from dealer.live.demo import open_demo
from dealer.live.room import Changes, Room
from dealer.live.session import Session
from dealer.server.hosting import Host
from dealer.settings import load_settings, save_settings
from dealer.store.log import Log
from dealer.table.state import Pace
from dealer.vision.capture import name_source, open_source


@click.command()
@options.port
@options.no_browser
@options.rules
@click.option("--camera", metavar="INDEX|URL|FILE", help="A webcam, a stream or a recording.")
@options.view
@options.player_side
@options.overdraw_seconds
@options.data
def serve(
    port: int, no_browser: bool, rules_name: str | None, data: Path, **flags: str | float | None
) -> None:
    """Open the table."""
    rules = options.load_rules(rules_name)
    settings = options.overridden(load_settings(data), **flags)

    def remember(changes: Changes) -> None:
        save_settings(data, load_settings(data).changed(changes))

    with ExitStack() as files, Host(port) as host:
        source = None
        if settings.camera is not None:
            # A remembered camera that is missing today must not keep the table shut.
            source = (open_source if flags["camera"] else name_source)(settings.camera)
        log = files.enter_context(closing(Log.open(data)))
        session = Session(log, rules, time.time(), Pace(overdraw=settings.overdraw_seconds))
        if rules_name and not session.change_rules(rules, time.time()):
            complain(f"The shoe in play keeps its rules; {rules_name} starts with the next shoe.")
        room = Room(session, settings, remember)
        host.serve(room, partial(open_demo, options.load_rules(None), "table"))
        room.watch(source)
        run_until_stopped(host.url, open_browser=not no_browser)
