"""The worker process: it reads, decodes and analyses, may crash, and writes nothing."""

import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from queue import SimpleQueue

from lare_desktop.core.errors import LareError
from lare_desktop.core.processes import Parent
from lare_desktop.indexing.work.examiner import Examiner
from lare_desktop.indexing.work.messages import Ready, Setup, Stalled
from lare_desktop.models.devices import worker_count
from lare_desktop.photos.places.naming import place_at
from lare_desktop.store.database import connect, explained
from lare_desktop.store.records import Job

log = logging.getLogger(__name__)

STALL_SECONDS = 2.0  # a drive that is awake gives any ordinary photo sooner


def run_worker(parent: Parent) -> None:
    setup: Setup = parent.first_message()
    worker = Worker(setup, Examiner(setup, parent.send), parent.send)
    parent.listen(worker.jobs.put, gone=lambda: os._exit(0))
    place_at(0.5, 0.5)  # loads the gazetteer now, rather than while photos wait for it
    worker.start(worker_count())
    threading.Event().wait()


class Worker:
    """Threads that each take one job at a time. One that a drive keeps waiting is replaced."""

    def __init__(self, setup: Setup, examiner: Examiner, send: Callable[[object], None]) -> None:
        self.jobs: SimpleQueue[Job | None] = SimpleQueue()  # None ends one thread
        self._library, self._examiner, self._send = setup.library, examiner, send

    def start(self, threads: int) -> None:
        for _ in range(threads):
            self._add_thread()
        self._send(Ready(threads))

    def serve(self) -> None:
        replaced = threading.Event()
        try:
            with explained(self._library), closing(connect(self._library)) as db:
                while not replaced.is_set() and (job := self.jobs.get()):
                    on_drive = partial(self._stepping_aside_if_stalled, job, replaced)
                    self._send(self._examiner.examine(db, job, on_drive))
        except LareError as error:  # of the library, so no photo is to blame
            self._send(error)
        except Exception:
            log.exception("A worker thread failed")
            os._exit(1)  # or its job would wait for ever

    def _add_thread(self) -> None:
        threading.Thread(target=self.serve, daemon=True).start()

    @contextmanager
    def _stepping_aside_if_stalled(self, job: Job, replaced: threading.Event) -> Iterator[None]:
        def step_aside() -> None:
            self._send(Stalled(job))
            if not replaced.is_set():
                replaced.set()
                self._add_thread()

        alarm = threading.Timer(STALL_SECONDS, step_aside)
        alarm.daemon = True
        alarm.start()
        try:
            yield
        finally:
            alarm.cancel()
