"""Running the indexer for a program, and telling it how far that is."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from lare_desktop.core.errors import LareError, ModelError
from lare_desktop.core.status import IndexRun, Progress
from lare_desktop.indexing.client import Indexer, Options, index_and_wait, is_indexer_running
from lare_desktop.models.install import is_installed
from lare_desktop.store import state
from lare_desktop.store.database import Database


def index(db: Database, options: Options, report: Callable[[Progress], None] | None) -> IndexRun:
    def poll() -> None:
        settings, now = state.load_settings(db), progress(db, options.library, None)
        if settings.paused:
            raise LareError("Indexing is paused. `lare resume` lets it go on.")
        if now.state == "needs_model" and not is_installed(settings.model):
            raise ModelError(
                f"The model {settings.model} is not installed. "
                f"`lare models download {settings.model}` fetches it."
            )
        if report:
            report(now)

    return index_and_wait(db, options, poll)


def progress(db: Database, library: Path, own: Indexer | None) -> Progress:
    """`own` is the indexer that this program started, which may not be the one at work."""
    published = state.read_progress(db)
    if is_indexer_running(library):
        return published
    stopped = Progress(changes=published.changes)
    if own and own.alive:
        return replace(stopped, state="scanning")
    if own and own.error:
        return replace(stopped, state="error", message=str(own.error))
    return stopped
