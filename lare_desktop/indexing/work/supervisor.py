"""Keeping the worker process fed, and finding the photo to blame when it crashes or hangs."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass

from lare_desktop.core.errors import LareError, ModelError
from lare_desktop.core.processes import Child, Ended
from lare_desktop.indexing.work.messages import ModelLoaded, Outcome, Ready, Setup, Step, Working
from lare_desktop.store import queue
from lare_desktop.store.database import Database
from lare_desktop.store.records import Job

log = logging.getLogger(__name__)

PATIENCE_SECONDS: dict[Step, float] = {
    "reading": 120,
    "decoding": 120,
    "loading the model": 900,
    "encoding": 900,
}
IDLE_SECONDS = 20.0  # then the worker ends, which frees its memory and the GPU's
_JOBS_PER_WORKER = 3  # enough ahead that no commit leaves a worker waiting
_KILLED = -9  # as by the system when memory runs out
_MOST_ENCODER_FAULTS = 3
_START_UP = 0  # in place of a file's id


@dataclass(frozen=True)
class FromWorker:
    generation: int  # tells the messages of a worker since stopped
    message: object


class Supervisor:
    def __init__(self, send: Callable[[FromWorker], None]) -> None:
        self._send = send
        self._child: Child | None = None
        self._generation = 0
        self._setup: Setup | None = None
        self._running: dict[int, Job] = {}
        self._steps: dict[int, tuple[Step, float]] = {}
        self._suspects: list[Job] = []  # under way at a crash; the first is retried alone
        self._encoder_faults = 0
        self._last_active = 0.0
        self.workers = 0  # 0 until the worker process is ready
        self.device: str | None = None

    @property
    def busy(self) -> bool:
        return bool(self._running or self._suspects)

    def feed(self, db: Database, setup: Setup, last_stage: int) -> None:
        """Call it while the queue holds work, and after every outcome has been committed."""
        if setup != self._setup:
            self.stop()
        self._last_active = time.monotonic()
        if self._child is None:
            self._start(setup)
        if self._child is None or not self.workers:
            return
        if not self._running:  # each file on a hung drive would use up all our patience
            self._suspects = [job for job in self._suspects if queue.is_within_reach(db, job)]
        if self._suspects:
            jobs = [] if self._running else self._suspects[:1]
        else:
            room = _JOBS_PER_WORKER * self.workers - len(self._running)
            jobs = queue.next_jobs(db, room, last_stage, self._running.values())
        for job in jobs:
            self._running[job.file_id] = job
            self._child.send(job)

    def receive(self, event: FromWorker) -> Outcome | ModelLoaded | None:
        """Raises the LareError of a worker that cannot go on."""
        if event.generation != self._generation:
            return None
        match message := event.message:
            case Ready():
                self.workers = message.workers
                del self._steps[_START_UP]
            case Working():
                self._steps[message.file_id] = message.step, time.monotonic()
            case ModelLoaded():
                self.device = message.device
                return message
            case Outcome():
                del self._running[message.job.file_id], self._steps[message.job.file_id]
                self._suspects = self._suspects[1:]
                if message.vectors:
                    self._encoder_faults = 0
                return message
            case Ended():
                return self._blame(message.status)
            case LareError():
                self.stop()
                raise message
        return None

    def check(self) -> Outcome | None:
        """Ends a worker that hangs, or that has long had nothing to do."""
        now = time.monotonic()
        if any(now - since > PATIENCE_SECONDS[step] for step, since in self._steps.values()):
            return self._blame(None)
        if not self.busy and now - self._last_active > IDLE_SECONDS:
            self.stop()
        return None

    def stop(self) -> None:
        """Whatever was under way is still in the queue."""
        self._suspects = []
        self._end_child()

    def _start(self, setup: Setup) -> None:
        generation = self._generation
        self._setup = setup
        self._steps[_START_UP] = "loading the model", time.monotonic()
        self._child = Child(
            "lare_desktop.indexing.work.worker:run_worker",
            receive=lambda message: self._send(FromWorker(generation, message)),
            complaint=lambda line: log.warning("Worker: %s", line),
        )
        self._child.send(setup)

    def _end_child(self) -> None:
        if self._child:
            self._child.stop()
            self._generation += 1
        self._child, self.workers = None, 0
        self._running, self._steps = {}, {}

    def _blame(self, status: int | None) -> Outcome | None:
        """Deals with a worker that ended with this status, or that hangs if it is None."""
        fate = "hung" if status is None else "crashed"
        log.warning("The worker %s (status %s) during %s", fate, status, self._steps)
        was_ready, steps = bool(self.workers), self._steps
        begun = [job for job in self._running.values() if job.file_id in steps]
        self._end_child()
        if not begun:
            self._count_encoder_fault(f"{fate} {'while idle' if was_ready else 'on starting'}")
            return None
        if not self._suspects:
            self._suspects = begun
            return None
        job = self._suspects.pop(0)
        step, _ = steps[job.file_id]
        if step in ("loading the model", "encoding"):
            self._count_encoder_fault(f"{fate} while {step}")
        if step == "loading the model":
            return None
        if step == "decoding" and status != _KILLED:
            return Outcome(job, job.stamp, failure=f"the decoder {fate} on it", final=True)
        return Outcome(job, job.stamp, failure=f"the indexer {fate} while {step} it")

    def _count_encoder_fault(self, what_happened: str) -> None:
        """Repeated faults outside the decoder are the machine's, and must not fail every photo."""
        self._encoder_faults += 1
        if self._encoder_faults >= _MOST_ENCODER_FAULTS:
            self._encoder_faults = 0
            self.stop()
            raise ModelError(
                f"The encoding process {what_happened}. Memory may be short; "
                "`lare doctor` checks the model and names the log."
            )
