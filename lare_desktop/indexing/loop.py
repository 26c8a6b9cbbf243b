"""The indexer's main loop: the one writer of photos and vectors."""

import logging
import math
import os
import time
from queue import Empty, SimpleQueue

from lare_desktop.core.errors import LareError, ModelError, UsageError
from lare_desktop.core.settings import Settings
from lare_desktop.core.status import Progress, State
from lare_desktop.indexing import machine
from lare_desktop.indexing.aftercare import Aftercare
from lare_desktop.indexing.client import Options
from lare_desktop.indexing.estimates import Pace
from lare_desktop.indexing.scan.changes import FilesChanged
from lare_desktop.indexing.scan.scheduler import ScanFinished, ScanScheduler
from lare_desktop.indexing.work.commits import Tally, commit_outcomes
from lare_desktop.indexing.work.messages import ModelLoaded, Outcome, Setup
from lare_desktop.indexing.work.supervisor import FromWorker, Supervisor
from lare_desktop.models.install import is_installed
from lare_desktop.store import folders, profiles, queue, state
from lare_desktop.store.database import Database
from lare_desktop.store.profiles import StoredProfile
from lare_desktop.store.state import load_settings

log = logging.getLogger(__name__)

TICK_SECONDS = 0.5  # how soon settings and requests are noticed; all else wakes the loop at once
BATTERY_SECONDS = 2.0
RETRY_SECONDS = 300.0  # after a fault of the model or the device


class Loop:
    def __init__(self, db: Database, options: Options) -> None:
        self._db = db
        self._options = options
        self._events: SimpleQueue[object] = SimpleQueue()
        self._scans = ScanScheduler(options.library, self._events.put, watch=options.watch)
        self._supervisor = Supervisor(self._events.put)
        self._aftercare = Aftercare(db, options.library, wake=lambda: self._events.put(None))
        self._pace = Pace()
        self._settings = load_settings(db)
        self._target: StoredProfile | None = None
        self._scope: object = None  # the folders and exclusions last scanned
        self._scanned = 0  # the ticket of the last scan finished
        self._requests: dict[int, bool] = {}  # whether each is content with stage one
        self._tallies: dict[int, Tally] = {}
        self._fault: LareError | None = None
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
                    self._note_fault(error)
        finally:
            self._supervisor.stop()
            self._scans.stop()
            self._aftercare.close()

    def stop(self) -> None:
        """Safe from any thread."""
        self._stopped = True
        self._events.put(None)

    @property
    def _last_stage(self) -> int:
        return 1 if self._options.quick and all(self._requests.values()) else 2

    def _obey(self) -> None:
        """Takes in what other processes have written: settings, folders and requests."""
        settings = load_settings(self._db)
        requests = state.open_requests(self._db)
        if self._options.quick and not self._options.watch:
            # Their own indexers will take over once this one has finished.
            requests = {request: quick for request, quick in requests.items() if quick}
        is_asked = bool(requests.keys() - self._requests.keys())
        if is_asked or settings != self._settings or time.monotonic() >= self._retry_due:
            self._fault, self._retry_due = None, math.inf
        self._settings, self._requests = settings, requests
        self._tallies = {request: self._tallies.get(request) or Tally() for request in requests}
        self._scans.pause(settings.paused)
        scope = [folder.id for folder in folders.list_folders(self._db)], settings.exclusions
        if is_asked or scope != self._scope:
            self._scope = scope
            self._scans.request()

    def _advance(self) -> State:
        """Starts whatever should be under way, and says what that is."""
        if obstacle := self._obstacle():
            self._supervisor.stop()
            return obstacle
        stage = queue.first_stage_queued(self._db)
        has_work = self._supervisor.busy or (stage is not None and stage <= self._last_stage)
        target = self._choose_target(self._settings)
        if target is None or (
            has_work and not self._supervisor.workers and not is_installed(target.profile.model)
        ):
            self._supervisor.stop()
            return "needs_model"

        is_scanned = self._scanned == self._scans.ticket
        if is_scanned and stage != 1:
            self._aftercare.finish_switch(target)
            if has_work:
                self._answer(only_quick=True)
        if has_work:
            setup = Setup(self._options.library, target.id, self._settings.device)
            self._supervisor.feed(self._db, setup, self._last_stage)
            self._aftercare.follow(target)
            return "refining" if stage == 2 and self._last_stage == 2 else "indexing"
        if not is_scanned:
            return "scanning"
        if not self._aftercare.finish(target):
            before = self._published.state
            return before if before in ("idle", "indexing", "refining") else "scanning"
        self._pace.remember(self._db, target.profile.model)
        self._pace.done.clear()
        self._answer(only_quick=False)
        return "idle"

    def _obstacle(self) -> State | None:
        if self._settings.paused:
            return "paused"
        if self._fault:
            return "error"
        # Someone who asks for indexing wants it now, on battery or not.
        if self._options.obey_battery and self._settings.pause_on_battery and not self._requests:
            if time.monotonic() >= self._battery[1]:
                self._battery = machine.on_battery(), time.monotonic() + BATTERY_SECONDS
            if self._battery[0] and queue.first_stage_queued(self._db) is not None:
                return "on_battery"
        return None

    def _choose_target(self, settings: Settings) -> StoredProfile | None:
        """The profile that the settings call for. None if its model has yet to be installed."""
        target = self._target
        if target is None or target.id != profiles.target_profile_id(self._db):
            target = profiles.target_profile(self._db)
        if not _is_chosen(target, settings):
            active = profiles.active_profile(self._db)
            if active and _is_chosen(active, settings):  # a switch was called off
                profile = active.profile
            elif is_installed(settings.model):
                from lare_desktop.models.profiles import new_profile

                profile = new_profile(settings.model, settings.method)
            else:
                return None
            log.info("Indexing with %s, method %s", profile.model, profile.method)
            target = profiles.set_target(self._db, profile)
        if target is not self._target:
            self._supervisor.stop()
            self._target, self._pace = target, Pace()
        return target

    def _take_events(self) -> None:
        """Waits for something to happen, then commits all that has in one transaction."""
        outcomes: list[Outcome] = []
        try:
            self._take(self._events.get(timeout=TICK_SECONDS), outcomes)
            for _ in range(self._events.qsize()):
                self._take(self._events.get(), outcomes)
        except Empty:
            pass
        finally:
            self._commit(outcomes)
        if hung := self._supervisor.check():
            self._commit([hung])

    def _take(self, event: object, outcomes: list[Outcome]) -> None:
        if isinstance(event, FromWorker):
            event = self._supervisor.receive(event)
        match event:
            case Outcome():
                outcomes.append(event)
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

    def _commit(self, outcomes: list[Outcome]) -> None:
        if not outcomes or self._target is None:
            return
        commit_outcomes(self._db, self._target.id, outcomes, self._tallies.values())
        for outcome in outcomes:
            self._pace.add(outcome, self._supervisor.workers)
            # The file may have gone, or its drive may have.
            if outcome.failure and not outcome.final and not outcome.job.from_thumbnail:
                self._scans.request(os.path.dirname(outcome.job.path))

    def _answer(self, *, only_quick: bool) -> None:
        for request, quick in self._requests.items():
            if quick or not only_quick:
                run = self._tallies[request].result(self._db)
                log.info("%s", run)
                state.answer_request(self._db, request, run)

    def _note_fault(self, error: LareError) -> None:
        log.error("%s", error)
        self._fault, self._retry_due = error, time.monotonic() + RETRY_SECONDS
        for request in self._requests:
            state.answer_request(self._db, request, error)

    def _publish(self, current: State) -> None:
        began = time.monotonic()
        if current == self._published.state and began < self._publish_due:
            return
        queued = queue.queue_lengths(self._db)
        stage = 1 if queued[1] or self._last_stage == 1 else 2
        done = self._pace.done[stage]
        left = self._pace.seconds_left(queued, self._settings.method, self._last_stage)
        progress = Progress(
            state=current,
            done=done,
            total=done + queued[stage],
            seconds_left=left if current in ("indexing", "refining") else None,
            message=str(self._fault or ""),
            device=self._supervisor.device,
        )
        # Counting a long queue takes a while, and must stay a negligible share of the time.
        self._publish_due = began + min(max(TICK_SECONDS, 300 * (time.monotonic() - began)), 5.0)
        if progress != self._published:
            state.publish_progress(self._db, progress)
            self._published = progress


def _is_chosen(stored: StoredProfile | None, settings: Settings) -> bool:
    chosen = settings.model, settings.method
    return stored is not None and (stored.profile.model, stored.profile.method) == chosen
