"""Keeps a served table open until the user ends it."""

import signal
import threading
import time
import webbrowser
from contextlib import suppress

import click


def run_until_stopped(url: str, *, open_browser: bool) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        click.echo(f"Dealer is at {url} (Ctrl+C closes it)", err=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        while True:
            time.sleep(3600)
    # Everything is on disk already, so a second Ctrl+C may simply end the process.
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, signal.SIG_DFL)
