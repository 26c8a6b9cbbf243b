"""Keeping the worker process fed, and finding what is to blame when it crashes or hangs."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lare_desktop.core.errors import LareError, ModelError
from lare_desktop.core.processes import Child, Ended
from lare_desktop.indexing.analysers.base import Analyser
from lare_desktop.indexing.work.messages import (
    Broken,
    ModelLoaded,
    Outcome,
    Ready,
    Setup,
    Stalled,
    Step,
    Working,
)
from lare_desktop.store import queue, tree
from lare_desktop.store.database import Database
from lare_desktop.store.paths import nearest_above
from lare_desktop.store.records import Job, Trouble

log = logging.getLogger(__name__)

# Each is several times what the largest photo, or the largest model, takes on a slow machine.
PATIENCE_SECONDS: dict[Step, float] = {
    "reading": 120,
    "decoding": 120,
    "loading the model": 900,
    "analysing": 900,
}
IDLE_SECONDS = 20.0  # then the worker ends, which frees its memory and the GPU's
_JOBS_PER_WORKER = 3  # enough ahead that no commit leaves a worker waiting
_KILLED = -9  # as by the system when memory runs out
_MOST_FAULTS = 3  # in a row; so many are the machine's, and must not fail every photo

StartWorker = Callable[[Callable[[object], None]], Child]  # given what receives its messages
Report = Outcome | ModelLoaded | Broken | Stalled


def start_worker_process(receive: Callable[[object], None]) -> Child:
    main = "lare_desktop.indexing.work.worker:run_worker"
    return Child(main, receive, complaint=lambda line: log.warning("Worker: %s", line))


@dataclass(frozen=True)
class FromWorker:
    generation: int  # tells the messages of a worker since stopped
    message: object


class Supervisor:
    def __init__(self, send: Callable[[FromWorker], None], start_worker: StartWorker) -> None:
        self._send, self._start_worker = send, start_worker
        self._child: Child | None = None
        self._generation = 0
        self._setup: Setup | None = None
        self._running: set[Job] = set()
        self._steps: dict[Job, tuple[Working, float]] = {}
        self._stalled: set[Job] = set()
        self._suspects: list[Job] = []  # under way at a crash; the first is retried alone
        self._faults: Counter[str | None] = Counter()  # by analyser; None is the worker itself
        self._started = self._last_active = 0.0
        self.workers = 0  # 0 until the worker process is ready
        self.device: str | None = None

    @property
    def busy(self) -> bool:
        return bool(self._running or self._suspects)

    def feed(self, db: Database, setup: Setup, analysers: Sequence[Analyser]) -> None:
        """Call it while the queue holds work, and after every outcome has been committed."""
        if setup != self._setup:
            self.stop()
        self._last_active = time.monotonic()
        if self._child is None:
            self._start(setup)
        if self._child and self.workers:
            for job in self._next_jobs(db, analysers):
                self._running.add(job)
                self._child.send(job)

    def receive(self, event: FromWorker) -> list[Report]:
        """Raises the LareError of a worker that cannot go on."""
        if event.generation != self._generation:
            return []
        match message := event.message:
            case Ready():
                self.workers = message.workers
            case Working() if message.job in self._running:
                self._steps[message.job] = message, time.monotonic()
                self._stalled.discard(message.job)
            case Stalled() if message.job in self._running:
                self._stalled.add(message.job)
                self._clear_of_suspicion(message.job)
                return [message]
            case ModelLoaded():
                self.device = message.device
                return [message]
            case Broken():
                return [message]
            case Outcome() if message.job in self._running:
                self._forget(message.job)
                for analyser in (None, *message.results):
                    del self._faults[analyser]
                return [message]
            case Ended():
                return self._blame(message.status)
            case LareError():
                self.stop()
                raise message
        return []

    def check(self) -> list[Report]:
        """Gives up on what hangs, and ends a worker that has long had nothing to do."""
        now = time.monotonic()
        overdue = {
            job
            for job, (working, since) in self._steps.items()
            if now - since > PATIENCE_SECONDS[working.step]
        }
        is_late = not self.workers and now - self._started > PATIENCE_SECONDS["loading the model"]
        if overdue - self._stalled or (self._child and is_late):
            return self._blame(None)
        if not self.busy and now - self._last_active > IDLE_SECONDS:
            self.stop()
        for job in overdue:  # their threads have been replaced, so the worker can go on
            self._forget(job)
        trouble = Trouble("its drive does not answer")
        return [Outcome(job, job.stamp, failure=trouble) for job in overdue]

    def stop(self) -> None:
        """Whatever was under way is still in the queue."""
        self._suspects = []
        self._end_child()

    def _next_jobs(self, db: Database, analysers: Sequence[Analyser]) -> list[Job]:
        for job in (*self._stalled, *self._suspects):
            if not queue.is_within_reach(db, job):
                self._forget(job)
        active = len(self._running) - len(self._stalled)
        if self._suspects:
            return [] if active else self._suspects[:1]
        drives = tree.gates(db) if self._stalled else []
        slow = {nearest_above(job.path, drives) or job.path for job in self._stalled}
        room = _JOBS_PER_WORKER * self.workers - active
        return queue.next_jobs(db, room, analysers, self._running, avoiding=slow)

    def _forget(self, job: Job) -> None:
        self._running.discard(job)
        self._stalled.discard(job)
        self._steps.pop(job, None)
        self._clear_of_suspicion(job)

    def _clear_of_suspicion(self, job: Job) -> None:
        self._suspects = [it for it in self._suspects if it != job]

    def _start(self, setup: Setup) -> None:
        generation = self._generation
        self._setup, self._started = setup, time.monotonic()
        self._child = self._start_worker(lambda it: self._send(FromWorker(generation, it)))
        self._child.send(setup)

    def _end_child(self) -> None:
        if self._child:
            self._child.stop()
            self._generation += 1
        self._child, self.workers = None, 0
        self._running, self._stalled, self._steps = set(), set(), {}

    def _blame(self, status: int | None) -> list[Report]:
        """Deals with a worker that ended with this status, or that hangs if it is None."""
        fate = "hung" if status is None else "crashed"
        begun = [it for it, _ in self._steps.values() if it.job not in self._stalled]
        log.warning("The worker %s (status %s) during %s", fate, status, begun)
        was_ready = bool(self.workers)
        self._end_child()
        if not begun:
            if error := self._count_fault(None, f"{fate} {'idle' if was_ready else 'on starting'}"):
                raise error
            return []
        if not self._suspects or len(begun) > 1:
            self._suspects = [working.job for working in begun]
            return []
        job, step, analyser = begun[0].job, begun[0].step, begun[0].analyser
        self._clear_of_suspicion(job)
        if analyser is None:
            return [_failed(job, step, fate, final=step == "decoding" and status != _KILLED)]
        if error := self._count_fault(analyser, f"{fate} in the {analyser} analyser"):
            self._suspects = []
            return [Broken(analyser, error)]
        if step == "loading the model":
            return []
        trouble = Trouble(f"the {analyser} analyser {fate} on it")
        if job.picture_id is None:  # the crash took with it all that was learnt of the file
            return [Outcome(job, job.stamp, failure=trouble)]
        return [Outcome(job, job.stamp, failures={analyser: trouble})]

    def _count_fault(self, analyser: str | None, what_happened: str) -> ModelError | None:
        self._faults[analyser] += 1
        if self._faults[analyser] < _MOST_FAULTS:
            return None
        del self._faults[analyser]
        return ModelError(
            f"The indexing process {what_happened}. Memory may be short; "
            "`lare doctor` checks the models and names the log."
        )


def _failed(job: Job, step: Step, fate: str, *, final: bool) -> Outcome:
    reason = f"the decoder {fate} on it" if final else f"the indexer {fate} while {step} it"
    trouble = Trouble(reason, final)
    if job.picture_id and step == "decoding":  # the picture stands, since it was decoded once
        return Outcome(job, job.stamp, failures=dict.fromkeys(job.analysers, trouble))
    return Outcome(job, job.stamp, failure=trouble)
