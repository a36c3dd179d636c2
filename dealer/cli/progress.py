"""How far a long job has got, on stderr."""

import sys
import time

import click

_WIDTH = 30


class Progress:
    """A bar that keeps below the lines being printed. In a log file, a line at each tenth."""

    def __init__(self, label: str) -> None:
        self._label, self._started, self._shown = label, time.monotonic(), -1
        self._bar = ""

    def reach(self, share: float) -> None:
        percent = min(100, int(100 * share))
        if percent <= self._shown or not (sys.stderr.isatty() or percent // 10 > self._shown // 10):
            return
        self._shown, done = percent, _WIDTH * percent // 100
        text = f"{self._label} [{'#' * done:-<{_WIDTH}}] {percent}%"
        if 0 < percent < 100:
            seconds = round((time.monotonic() - self._started) * (1 - share) / share)
            text += f", {seconds // 60}:{seconds % 60:02} left"
        if sys.stderr.isatty():
            self.hide()
            self._bar = text
            self.show()
        else:
            click.echo(text, err=True)

    def hide(self) -> None:
        if self._bar:
            click.echo(f"\r{' ' * len(self._bar)}\r", nl=False, err=True)

    def show(self) -> None:
        click.echo(self._bar, nl=False, err=True)
