"""Runs jobs in another process, so that the UI thread never waits and never shares the GIL."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from lare_desktop.core.processes import Child, Ended
from lare_desktop.gui.processes import serving
from lare_desktop.gui.processes.serving import UNWANTED, Answer, Upgrading

T = TypeVar("T")


@dataclass(eq=False)
class _Request:
    job: Callable[[], Any]
    done: Callable[[Any], object] | None
    failed: Callable[[str], object]
    topic: object


class JobProcess(QObject):
    """A process that starts with its first job, and again after it has crashed or gone idle.

    It is killed when a job has taken `patience` seconds, or has gone on for `patience_unwanted`
    seconds after being cancelled or replaced.
    """

    failed = Signal(str)  # for jobs that were given no `failed` of their own
    upgrading = Signal(object)  # the fraction of the library's upgrade; None once it is over
    _answered = Signal(object, object)

    def __init__(
        self,
        name: str,
        library: Path,
        idle_seconds: float | None = None,
        patience: float | None = None,
        patience_unwanted: float | None = None,
    ) -> None:
        super().__init__()
        self._name, self._library = name, library
        self._patience, self._patience_unwanted = patience, patience_unwanted
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._child: Child | None = None
        self._inbox: SimpleQueue[object] = SimpleQueue()  # the child's messages, and ours to wake
        self._newest: dict[object, _Request] = {}
        self._closed = False
        self._is_upgrading = False
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._idle = QTimer(self, singleShot=True, interval=round((idle_seconds or 0) * 1000))
        if idle_seconds:
            self._idle.timeout.connect(self.rest)

    @property
    def waiting(self) -> int:
        """How many jobs are wanted and not yet answered."""
        return len(self._newest)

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
            self._inbox.put(None)
            self._idle.stop()
            self._thread.submit(self._ask, request)

    def cancel(self, topic: str) -> None:
        if self._newest.pop(topic, None):
            self._inbox.put(None)
            self._idle.start()

    def close(self, grace_seconds: float = 0) -> None:
        """Ends the process. With a grace period, the jobs already submitted may finish first."""
        self._closed = True
        self._idle.stop()
        if grace_seconds:
            with suppress(TimeoutError):
                self._thread.submit(self._stop, grace_seconds).result(grace_seconds)
        self._patience_unwanted = 0
        self._newest.clear()
        self._inbox.put(None)
        self._thread.submit(self._stop)
        self._thread.shutdown()

    def rest(self) -> None:
        """Ends the process until the next job."""
        if not self.waiting:
            self._thread.submit(self._stop)

    def _deliver(self, request: _Request, answer: Answer) -> None:
        if not self._is_wanted(request):
            return
        del self._newest[request.topic]
        self._idle.start()
        if answer.problem is not None:
            request.failed(answer.problem)
        elif request.done:
            request.done(answer.value)

    def _is_wanted(self, request: _Request) -> bool:
        return self._newest.get(request.topic) is request

    # The rest runs on a thread of its own.

    def _ask(self, request: _Request) -> None:
        if not self._is_wanted(request):
            return
        try:
            answer = self._run(request, self._living_child())
        except Empty:
            self._stop()
            answer = Answer(problem=self.tr("This took too long and was stopped."))
        except OSError:
            self._stop()
            answer = Answer(problem=self.tr("A background process crashed. Please try again."))
        if self._is_upgrading:
            self._is_upgrading = False
            self.upgrading.emit(None)
        self._answered.emit(request, answer)

    def _run(self, request: _Request, child: Child) -> Answer:
        child.send(request.job)
        since = time.monotonic()
        wanted = True
        while True:
            if wanted and not self._is_wanted(request):
                child.send(UNWANTED)
                wanted, since = False, time.monotonic()
            patience = self._patience if wanted else self._patience_unwanted
            left = None if patience is None else max(since + patience - time.monotonic(), 0)
            message = self._inbox.get(timeout=left)
            if isinstance(message, Answer):
                return message
            if isinstance(message, Ended):
                raise ChildProcessError
            if isinstance(message, Upgrading):
                self._is_upgrading = True
                self.upgrading.emit(message.fraction)

    def _living_child(self) -> Child:
        while not self._inbox.empty():
            if isinstance(self._inbox.get(), Ended):
                self._stop()
        if not self._child:
            complain = logging.getLogger(__name__).warning
            self._child = Child(f"{serving.__name__}:serve", self._inbox.put, complain)
            self._child.send((self._name, self._library))
        return self._child

    def _stop(self, grace_seconds: float = 0) -> None:
        if self._child:
            self._child.stop(grace_seconds)
            # One that is stuck on a dead drive may still speak, much later.
            self._child, self._inbox = None, SimpleQueue()
