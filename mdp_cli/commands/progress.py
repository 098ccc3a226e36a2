"""A progress bar on standard error, for long work in a terminal."""

import sys
import time
from datetime import timedelta
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.live import Live

_FIRST_DRAWN = 1.0
_REDRAWN = 0.1


class ProgressBar:
    """Drawn only when told of progress, so nothing else ever writes at the same time."""

    def __init__(self, total: int | None, counted: str) -> None:
        """`total` is the amount of work, if known; `counted` names what `count` counts."""
        self.count = 0
        self._total = total
        self._counted = counted
        self._started = time.monotonic()
        self._due = self._started + _FIRST_DRAWN if sys.stderr.isatty() else float("inf")
        self._live: Live | None = None

    def show(self, done: float) -> None:
        now = time.monotonic()
        if now < self._due:
            return
        self._due = now + _REDRAWN
        from rich.console import Console
        from rich.live import Live
        from rich.progress_bar import ProgressBar as Bar
        from rich.table import Table

        seconds = now - self._started
        status = f"{self._counted}: {self.count:,}  {_clock(seconds)}"
        if self._total and done:
            share = min(1.0, done / self._total)
            status = f"{share:4.0%}  {status}, {_clock(seconds / share - seconds)} left"
        row = Table.grid(padding=(0, 1))
        row.add_row(Bar(self._total or None, done, width=24), status)
        if self._live is None:
            self._live = Live(
                console=Console(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._live.start()
        self._live.update(row, refresh=True)

    def clear(self) -> None:
        if self._live is not None:
            self._live.stop()
            self._live = None


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds)))
