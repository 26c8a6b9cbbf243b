"""Starting an indexer from any program, and waiting for the library to be up to date."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lare_desktop.core.errors import LareError
from lare_desktop.core.locks import is_held
from lare_desktop.core.logs import log_folder
from lare_desktop.core.processes import Child, Ended
from lare_desktop.core.status import IndexRun
from lare_desktop.indexing.analysers import ANALYSERS, Analysers
from lare_desktop.store import requests
from lare_desktop.store.database import Database

_INDEXER = "lare_desktop.indexing.process:run_indexer"
STOP_SECONDS = 1.5  # for a clean end, and short enough that quitting feels prompt
_POLL_SECONDS = 0.1  # too short a wait for anyone to notice


@dataclass(frozen=True)
class Options:
    library: Path
    watch: bool = False
    quick: bool = False
    obey_battery: bool = False
    analysers: Analysers = ANALYSERS


class Indexer:
    """An indexer process. It ends with this one. If another is at work, it waits to take over."""

    def __init__(self, options: Options) -> None:
        self.error: LareError | None = None  # why it ended, if it did not end well
        self._library = options.library
        self._ended = threading.Event()
        self._stopping = False
        self._last_complaint = ""
        self._child = Child(_INDEXER, self._receive, self._note_complaint)
        self._child.send(options)
        self.pid = self._child.pid

    @property
    def alive(self) -> bool:
        return not self._ended.is_set()

    def wait(self, seconds: float | None = None) -> bool:
        """True once it has ended."""
        return self._ended.wait(seconds)

    def stop(self) -> None:
        self._stopping = True
        self._child.stop(STOP_SECONDS)

    def _receive(self, message: LareError | Ended) -> None:
        if isinstance(message, LareError):
            self.error = message
            return
        if message.status and not self._stopping and self.error is None:
            cause = self._last_complaint if message.status == 1 else f"status {message.status}"
            self.error = LareError(
                f"The indexer stopped unexpectedly ({cause}). Nothing indexed is lost; "
                f"the log is in {log_folder(self._library)}."
            )
        self._ended.set()

    def _note_complaint(self, line: str) -> None:
        self._last_complaint = line


def writer_lock(library: Path) -> Path:
    """Held by the one running indexer."""
    return library / "indexer.lock"


def is_indexer_running(library: Path) -> bool:
    return is_held(writer_lock(library))


def index_and_wait(db: Database, options: Options, poll: Callable[[], None]) -> IndexRun:
    """Asks for everything to be indexed, by a running indexer or else by one of our own."""
    with requests.request(db, options.library, quick=options.quick) as request:
        indexer = Indexer(options)
        try:
            while True:
                has_ended = indexer.wait(_POLL_SECONDS)
                if run := requests.read_answer(db, request):
                    return run
                if has_ended:
                    raise indexer.error or LareError("The indexer ended early. Run it again.")
                poll()
        finally:
            indexer.stop()
