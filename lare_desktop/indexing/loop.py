"""The indexer's main loop: the one writer of photos and of what is found in them."""

import logging
import math
import os
import time
from contextlib import suppress
from queue import Empty, SimpleQueue

from lare_desktop.core.errors import LareError, ModelError, UsageError
from lare_desktop.core.status import Progress, State
from lare_desktop.indexing import machine
from lare_desktop.indexing.aftercare import Aftercare
from lare_desktop.indexing.analysers import in_use
from lare_desktop.indexing.analysers.base import Analyser
from lare_desktop.indexing.client import Options
from lare_desktop.indexing.estimates import Pace
from lare_desktop.indexing.scan.changes import FilesChanged
from lare_desktop.indexing.scan.scheduler import ScanFinished, ScanScheduler
from lare_desktop.indexing.tally import Tally
from lare_desktop.indexing.target import choose_target
from lare_desktop.indexing.work.commits import commit_outcomes
from lare_desktop.indexing.work.messages import (
    Broken,
    ModelLoaded,
    Outcome,
    Setup,
    Stalled,
    Working,
)
from lare_desktop.indexing.work.supervisor import (
    FromWorker,
    StartWorker,
    Supervisor,
    start_worker_process,
)
from lare_desktop.models.install import is_installed
from lare_desktop.store import folders, queue, requests, state, tasks
from lare_desktop.store.database import Database
from lare_desktop.store.profiles import StoredProfile

log = logging.getLogger(__name__)

TICK_SECONDS = 0.5  # how soon settings and requests are noticed; all else wakes the loop at once
BATTERY_SECONDS = 2.0  # so soon after the plug is pulled, indexing has stopped
RETRY_SECONDS = 300.0  # after a fault of a model or the device, which seldom mends itself sooner
# Counting a long queue takes a while, and must stay a negligible share of the time.
_REST_PER_COUNT = 300
_LONGEST_SILENCE = 5.0


class Loop:
    def __init__(
        self, db: Database, options: Options, start_worker: StartWorker = start_worker_process
    ) -> None:
        self._db = db
        self._options = options
        self._events: SimpleQueue[object] = SimpleQueue()
        self._scans = ScanScheduler(options.library, self._events.put, watch=options.watch)
        self._supervisor = Supervisor(self._events.put, start_worker)
        self._aftercare = Aftercare(db, options.library, wake=lambda: self._events.put(None))
        self._settings = state.load_settings(db)
        self._target: StoredProfile | None = None
        self._analysers: list[Analyser] = []  # those in use
        self._at_work: list[Analyser] = []  # those of them that can and should run now
        self._pace = Pace([])
        self._scope: object = None  # the folders and exclusions last scanned
        self._scanned = 0  # the ticket of the last scan finished
        self._requests: dict[int, bool] = {}  # whether each is content with the first pass
        self._tallies: dict[int, Tally] = {}
        self._fault: LareError | None = None  # it stops everything
        self._broken: dict[str, LareError] = {}  # by analyser; the others go on
        self._retry_due = math.inf
        self._battery = False, 0.0  # whether on it, and when to look again
        self._published = Progress()
        self._publish_due = 0.0
        self._stopped = False

    def run(self) -> None:
        """Until stopped or, unless watching, until everything is indexed."""
        try:
            while not self._stopped:
                try:
                    self._obey()
                    current = self._advance()
                    self._publish(current)
                    if current == "idle" and not self._options.watch:
                        return
                    self._take_events()
                except (ModelError, UsageError) as error:  # the latter: its model was removed
                    if not self._options.watch:
                        raise
                    log.error("%s", error)
                    self._fault, self._retry_due = error, time.monotonic() + RETRY_SECONDS
                    self._answer(error)
        finally:
            self._supervisor.stop()
            self._scans.stop()
            self._aftercare.close()

    def stop(self) -> None:
        """Safe from any thread."""
        self._stopped = True
        self._events.put(None)

    def _obey(self) -> None:
        """Takes in what other processes have written: settings, folders and requests."""
        settings = state.load_settings(self._db)
        waiting = requests.open_requests(self._db, self._options.library)
        if self._options.quick and not self._options.watch:
            # Their own indexers will take over once this one has finished.
            waiting = {request: quick for request, quick in waiting.items() if quick}
        is_asked = bool(waiting.keys() - self._requests.keys())
        if is_asked or settings != self._settings or time.monotonic() >= self._retry_due:
            if self._broken:
                self._supervisor.stop()  # a new worker loads them again
            self._fault, self._broken, self._retry_due = None, {}, math.inf
        self._settings, self._requests = settings, waiting
        self._tallies = {request: self._tallies.get(request) or Tally() for request in waiting}
        self._scans.pause(settings.paused)
        scope = [folder.id for folder in folders.list_folders(self._db)], settings.exclusions
        if is_asked or scope != self._scope:
            self._scope = scope
            self._scans.request()

    def _advance(self) -> State:
        """Starts whatever should be under way, and says what that is."""
        if self._settings.paused or self._fault:
            return self._rest("paused" if self._settings.paused else "error")
        target = self._plan()
        if target is None:
            return self._rest("needs_model")
        has_work = self._supervisor.busy or queue.has_jobs(self._db, self._at_work)
        if has_work and self._spares_battery():
            return self._rest("on_battery")
        if has_work and not self._supervisor.workers and not is_installed(self._settings.model):
            return self._rest("needs_model")

        is_scanned = self._scanned == self._scans.ticket and not self._scans.is_changing_files
        is_searchable = not queue.has_jobs(self._db, [it for it in self._at_work if it.goes_first])
        if is_scanned and is_searchable:
            self._aftercare.finish_switch(target)
            if has_work:
                self._answer(only_quick=True)
        if has_work:
            setup = Setup(self._options.library, target.id, self._settings, self._options.analysers)
            self._supervisor.feed(self._db, setup, self._at_work)
            self._aftercare.follow(target)
            is_refining = is_searchable and not all(it.goes_first for it in self._at_work)
            return "refining" if is_refining else "indexing"
        if not is_scanned:
            return "scanning"
        if not self._aftercare.finish(target):
            before = self._published.state
            return before if before in ("idle", "indexing", "refining") else "scanning"
        self._pace.remember(self._db, target.profile.model)
        self._pace.done.clear()
        if self._problem and not self._options.watch:
            raise self._problem
        self._answer(self._problem)
        return "error" if self._broken else "idle"

    def _rest(self, why: State) -> State:
        self._supervisor.stop()
        return why

    @property
    def _problem(self) -> LareError | None:
        return self._fault or next(iter(self._broken.values()), None)

    def _spares_battery(self) -> bool:
        # Someone who asks for indexing wants it now, on battery or not.
        if not (self._options.obey_battery and self._settings.pause_on_battery) or self._requests:
            return False
        if time.monotonic() >= self._battery[1]:
            self._battery = machine.on_battery(), time.monotonic() + BATTERY_SECONDS
        return self._battery[0]

    def _plan(self) -> StoredProfile | None:
        """Fills the queue for the profile and the analysers that the settings call for."""
        target = choose_target(self._db, self._settings, self._target)
        if target is None:
            return None
        self._analysers = in_use(self._options.analysers, self._settings, target.id)
        if target is not self._target:
            self._supervisor.stop()
            self._target, self._pace = target, Pace(self._analysers)
        tasks.plan(self._db, self._analysers)
        is_quick = self._options.quick and all(self._requests.values())
        self._at_work = [
            it for it in self._analysers if it.goes_first or (not is_quick and self._can_run(it))
        ]
        return target

    def _can_run(self, analyser: Analyser) -> bool:
        """One that needs a model of its own is passed over until that is installed."""
        model = analyser.model
        lacks_model = model and model != self._settings.model and not is_installed(model)
        return not lacks_model and analyser.name not in self._broken

    def _take_events(self) -> None:
        """Waits for something to happen, then commits all that has in one transaction."""
        outcomes: list[Outcome] = []
        try:
            with suppress(Empty):
                deadline = time.monotonic() + TICK_SECONDS
                while True:
                    event = self._events.get(timeout=max(deadline - time.monotonic(), 0))
                    self._take(event, outcomes)
                    if not (isinstance(event, FromWorker) and isinstance(event.message, Working)):
                        break  # a mere next step gives the loop nothing to do
                for _ in range(self._events.qsize()):
                    self._take(self._events.get(), outcomes)
            for report in self._supervisor.check():
                self._take(report, outcomes)
        finally:
            self._commit(outcomes)

    def _take(self, event: object, outcomes: list[Outcome]) -> None:
        match event:
            case FromWorker():
                for report in self._supervisor.receive(event):
                    self._take(report, outcomes)
            case Outcome():
                outcomes.append(event)
            case Broken():
                self._set_aside(event)
            case Stalled():  # a scan can tell whether its drive has gone
                self._scans.request(os.path.dirname(event.job.path))
            case ModelLoaded():
                for tally in self._tallies.values():
                    tally.add_load(event)
            case FilesChanged():
                for tally in self._tallies.values():
                    tally.add_files(event)
            case ScanFinished():
                self._scanned = max(self._scanned, event.ticket)
            case Exception():
                raise event

    def _set_aside(self, broken: Broken) -> None:
        if any(it.goes_first and it.name == broken.analyser for it in self._analysers):
            raise broken.error  # without it, nothing else is of use
        log.error("%s", broken.error)
        self._broken[broken.analyser] = broken.error
        self._retry_due = time.monotonic() + RETRY_SECONDS

    def _commit(self, outcomes: list[Outcome]) -> None:
        if not outcomes:
            return
        commit_outcomes(self._db, self._analysers, outcomes, self._tallies.values())
        for outcome in outcomes:
            self._pace.add(outcome, self._supervisor.workers)
            if outcome.failure and not outcome.failure.final:  # the file or its drive may have gone
                self._scans.request(os.path.dirname(outcome.job.path))

    def _answer(self, error: LareError | None = None, *, only_quick: bool = False) -> None:
        for request, quick in self._requests.items():
            if quick or not only_quick:
                answer = error or self._tallies[request].result(self._db)
                log.info("%s", answer)
                requests.answer(self._db, request, answer)

    def _publish(self, current: State) -> None:
        began = time.monotonic()
        if current == self._published.state and began < self._publish_due:
            return
        queued = queue.lengths(self._db, self._at_work)
        first, later = self._pace.left(queued)
        is_first = bool(first) or all(it.goes_first for it in self._at_work)
        is_working = current in ("indexing", "refining")
        progress = Progress(
            state=current,
            done=self._pace.done[is_first],
            total=self._pace.done[is_first] + (first if is_first else later),
            seconds_left=self._pace.seconds_left(queued, self._at_work) if is_working else None,
            message=str(self._problem or "") if current == "error" else "",
            device=self._supervisor.device,
            waiting={name: count + queued.unread for name, count in queued.tasks.items()},
        )
        rest = _REST_PER_COUNT * (time.monotonic() - began)
        self._publish_due = began + min(max(TICK_SECONDS, rest), _LONGEST_SILENCE)
        if progress != self._published:
            state.publish_progress(self._db, progress)
            self._published = progress
