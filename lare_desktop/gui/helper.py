"""Runs jobs in another process, so that the UI thread never waits and never shares the GIL."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from lare_desktop.gui.jobs.process import serve

T = TypeVar("T")


@dataclass(eq=False)
class _Request:
    job: Callable[[], Any]
    done: Callable[[Any], object] | None
    failed: Callable[[str], object]
    topic: object


class Helper(QObject):
    """A process that starts with its first job, and again after it has crashed or gone idle."""

    failed = Signal(str)  # for jobs that were given no `failed` of their own
    _answered = Signal(object, object, object)

    def __init__(
        self,
        name: str,
        library: Path,
        idle_seconds: float | None = None,
        patience: float | None = None,
    ) -> None:
        super().__init__()
        self._name, self._library = name, library
        self._patience = patience  # seconds after which a job counts as hung
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._running: tuple[BaseProcess, Connection] | None = None
        self._newest: dict[object, _Request] = {}
        self._closed = False
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._idle = QTimer(self, singleShot=True, interval=round((idle_seconds or 0) * 1000))
        if idle_seconds:
            self._idle.timeout.connect(self.rest)

    @property
    def busy(self) -> bool:
        return bool(self._newest)

    def submit(
        self,
        job: Callable[[], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[str], object] | None = None,
        topic: str | None = None,
    ) -> None:
        """Calls `done` or `failed` later, on the UI thread. Within a topic the newest job wins."""
        if not self._closed:
            request = _Request(job, done, failed or self.failed.emit, topic or object())
            self._newest[request.topic] = request
            self._idle.stop()
            self._thread.submit(self._ask, request)

    def cancel(self, topic: str) -> None:
        self._newest.pop(topic, None)
        self._idle.start()

    def close(self, grace_seconds: float = 0) -> None:
        """Ends the process. With a grace period, the jobs already submitted may finish first."""
        self._closed = True
        self._idle.stop()
        try:
            if grace_seconds:
                self._thread.submit(self._stop, grace_seconds).result(grace_seconds)
        except TimeoutError:
            pass
        self._newest.clear()
        if running := self._running:
            running[0].kill()
        self._thread.submit(self._stop)
        self._thread.shutdown()

    def rest(self) -> None:
        """Ends the process until the next job."""
        if not self.busy:
            self._thread.submit(self._stop)

    def _deliver(self, request: _Request, value: object, problem: str | None) -> None:
        if self._newest.get(request.topic) is not request:
            return
        del self._newest[request.topic]
        self._idle.start()
        if problem is not None:
            request.failed(problem)
        elif request.done:
            request.done(value)

    # The rest runs on the helper's own thread.

    def _ask(self, request: _Request) -> None:
        if self._newest.get(request.topic) is not request:
            return
        try:
            pipe = self._pipe()
            pipe.send(request.job)
            if not pipe.poll(self._patience):
                raise TimeoutError
            value, problem = pipe.recv()
        except TimeoutError:
            self._stop()
            value, problem = None, self.tr("This took too long and was stopped.")
        except (EOFError, OSError):
            self._stop()
            value, problem = None, self.tr("A background process crashed. Please try again.")
        self._answered.emit(request, value, problem)

    def _pipe(self) -> Connection:
        if self._running and not self._running[0].is_alive():
            self._stop()
        if not self._running:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=serve, args=(theirs, self._library), name=self._name)
            process.start()
            theirs.close()
            self._running = process, ours
        return self._running[1]

    def _stop(self, grace_seconds: float = 0) -> None:
        if self._running:
            process, pipe = self._running
            pipe.close()
            process.join(grace_seconds)
            process.kill()
            process.join()
            self._running = None


class Helpers:
    """One process for each kind of wait, so that a slow kind never holds up a quick one."""

    def __init__(self, library: Path) -> None:
        self.catalogue = Helper("catalogue", library)  # timeline, thumbnails, settings, indexer
        self.search = Helper("search", library)  # holds the text model
        self.originals = Helper("originals", library, idle_seconds=30, patience=120)
        self.export = Helper("export", library, idle_seconds=5, patience=600)
        self.all = (self.catalogue, self.search, self.originals, self.export)

    def close(self) -> None:
        self.search.close()
        self.originals.close()
        self.export.close(grace_seconds=5)
        self.catalogue.close(grace_seconds=5)
