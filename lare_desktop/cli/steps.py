"""A progress bar for long jobs that go through one named step after another."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from lare_desktop.cli.output import duration
from lare_desktop.cli.progress import progress_bar
from lare_desktop.core.text import printable

_SETTLING_SECONDS = 5.0  # before which an estimate would be a guess


@contextmanager
def show_steps() -> Iterator[Callable[[str, int, int], None]]:
    starts: dict[str, float] = {}
    with progress_bar() as show:

        def report(step: str, done: int, total: int) -> None:
            now = time.monotonic()
            spent = now - starts.setdefault(step, now)
            detail = f"{done:,} of {total:,}"
            if done and spent > _SETTLING_SECONDS:
                detail += f", about {duration(spent * (total - done) / done)} left"
            show(printable(step), detail, done, total)

        yield report
