"""Showing the progress of indexing and of a model's installation, on stderr."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from lare_desktop.cli.output import duration, size, tell
from lare_desktop.core.text import printable

if TYPE_CHECKING:
    from lare_desktop.core.status import Progress
    from lare_desktop.models.install import InstallProgress

_LOG_SECONDS = 30.0  # shows that it is alive, and keeps a night's log short
_TITLES = {
    "stopped": "Starting",
    "idle": "Up to date",
    "scanning": "Looking for photos",
    "indexing": "Indexing",
    "refining": "Analysing",
    "paused": "Paused until `lare resume`",
    "on_battery": "Paused while on battery",
    "needs_model": "Waiting for the model: see `lare models list`",
    "error": "Stopped",
}


def describe(progress: "Progress") -> tuple[str, str]:
    """What the indexer is doing, and how far it is."""
    detail = progress.message
    if progress.state in ("indexing", "refining"):
        detail = f"{progress.done:,} of {progress.total:,}"
        at_work = [name for name, count in progress.waiting.items() if count]
        if progress.state == "refining" and at_work:
            detail += f" ({', '.join(at_work)})"
        if progress.seconds_left:
            detail += f", about {duration(progress.seconds_left)} left"
    return _TITLES[progress.state], detail


@contextmanager
def indexing_bar() -> Iterator[Callable[["Progress"], None]]:
    with progress_bar() as show:

        def report(progress: "Progress") -> None:
            if progress.state != "stopped":
                total = 1 if progress.state == "idle" else progress.total
                show(*describe(progress), 1 if progress.state == "idle" else progress.done, total)

        yield report


@contextmanager
def install_bar(model: str) -> Iterator[Callable[["InstallProgress"], None]]:
    with progress_bar() as show:

        def report(progress: "InstallProgress") -> None:
            if progress.step == "download":
                detail = f"{size(progress.done)} of {size(progress.total)}"
                show(f"Downloading {model}", detail, progress.done, progress.total)
            else:
                show(f"Preparing {model}", "", progress.done, progress.total)

        yield report


@contextmanager
def progress_bar() -> Iterator[Callable[[str, str, int, int], None]]:
    """Gives a function to call with a title, a detail, and the amounts done and in all."""
    if not sys.stderr.isatty():
        yield _Log().show
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    title = TextColumn("{task.description}", markup=False)
    detail = TextColumn("{task.fields[detail]}", markup=False)
    console = Console(stderr=True)
    # Drawn only when something changes, so that an idle `lare watch` uses no processor time.
    with Progress(
        title, BarColumn(), detail, console=console, transient=True, auto_refresh=False
    ) as bar:
        task = bar.add_task("Starting", detail="")
        shown: tuple[str, str, int] | None = None

        def show(title: str, detail: str, done: int, total: int) -> None:
            nonlocal shown
            if shown != (shown := (title, detail, done * 100 // max(total, 1))):
                bar.update(task, description=title, detail=printable(detail))
                bar.update(task, completed=done, total=max(total, 1), refresh=True)

        yield show


class _Log:
    """In place of a bar: a line for each step, and one now and then during a long step."""

    def __init__(self) -> None:
        self._title = self._detail = ""
        self._due = 0.0

    def show(self, title: str, detail: str, done: int, total: int) -> None:
        if title != self._title or (detail != self._detail and time.monotonic() >= self._due):
            tell(f"{title}: {detail}" if detail else title)
            self._title, self._detail, self._due = title, detail, time.monotonic() + _LOG_SECONDS
