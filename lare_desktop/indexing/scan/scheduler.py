"""The thread that decides when to scan. A slow drive holds up no other thread."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Set
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from lare_desktop.indexing.scan import drives
from lare_desktop.indexing.scan.changes import FilesChanged
from lare_desktop.indexing.scan.file_events import FileEvents, start_file_events
from lare_desktop.indexing.scan.mounts import Mounts
from lare_desktop.indexing.scan.scanner import Scanner
from lare_desktop.store import folders, tree
from lare_desktop.store.database import Database, connect

QUIET_SECONDS = 0.4  # events are acted on once they pause for this long, as after an editor's save,
LONGEST_DELAY = 4.0  # or have gone on for this long, so that a long copy shows as it goes
PROBE_SECONDS = 2.0  # a drive that is plugged in should show before its user goes looking
RESCAN_SECONDS = 120.0  # for what sent no event, as a network share may not
UNWATCHED_SECONDS = 10.0  # for directories known to send none: soon enough to pass for watching
MOST_HINTS = 10_000  # directories; with more, one full scan is as cheap, and memory stays bounded
_LONGEST_REST = 3 * 3600  # so that even a slow share is seen a few times in a working day


@dataclass(frozen=True)
class ScanFinished:
    ticket: int


class ScanScheduler:
    """Sends `FilesChanged`, `ScanFinished`, and any exception that ends it."""

    def __init__(self, library: Path, send: Callable[[object], None], *, watch: bool) -> None:
        self._library = library
        self._send = send
        self._watch = watch
        self._wake = threading.Condition()
        self._wanted: set[str | None] = set()  # None stands for everything
        self._first_hint = self._due = self._next_rescan = math.inf
        self._paused = self._stopped = False
        self.is_changing_files = False  # a scan that has found changes is under way
        self.ticket = 0  # of the last scan requested
        threading.Thread(target=self._run, name="scans", daemon=True).start()

    def request(self, directory: str | None = None) -> None:
        """Scans one directory, or everything, as soon as can be."""
        with self._wake:
            self._wanted.add(directory)
            self._due = 0.0
            self.ticket += 1
            self._wake.notify()

    def hint(self, directory: str | None) -> None:
        with self._wake:
            self._wanted.add(directory if len(self._wanted) < MOST_HINTS else None)
            now = time.monotonic()
            self._first_hint = min(self._first_hint, now)
            if self._due > 0:
                self._due = min(now + QUIET_SECONDS, self._first_hint + LONGEST_DELAY)
                self._wake.notify()

    def pause(self, paused: bool) -> None:
        with self._wake:
            if paused != self._paused:
                self._paused = paused
                self._wake.notify()

    def stop(self) -> None:
        with self._wake:
            self._stopped = True
            self._wake.notify()

    def _run(self) -> None:
        try:
            with closing(connect(self._library)) as db:
                self._keep_scanning(db)
        except _Stopped:
            pass
        except Exception as error:  # noqa: BLE001 (the main thread raises it)
            self._send(error)

    def _keep_scanning(self, db: Database) -> None:
        folders.set_unwatched(db, ())
        if self._watch:
            with closing(start_file_events(self.hint)) as events:
                self._keep_watching(db, events)
        scanner = Scanner(db, self._library, self._report, self._wait_while_paused)
        while True:
            self._scan(scanner, *self._next_scan())

    def _keep_watching(self, db: Database, events: FileEvents) -> None:
        scanner = Scanner(db, self._library, self._report, self._wait_while_paused, events.watch)
        mounts, unwatched_due = Mounts(), 0.0
        while True:
            wanted, ticket = self._next_scan()
            remounted = mounts.changed(db)  # before scanning, so that no change falls between them
            is_due = time.monotonic() >= unwatched_due
            unwatched = {it.path for it in events.unwatched()} if is_due else set()
            wall, cpu = time.monotonic(), drives.thread_time()
            if wanted or remounted or unwatched:
                self._scan(scanner, wanted | unwatched, ticket, remounted)
                events.keep(tree.online_directories(db))
                folders.set_unwatched(db, {it.folder_id for it in events.unwatched()})
            wall, cpu = time.monotonic() - wall, drives.thread_time() - cpu
            if None in wanted:  # half a percent of a core, and a tenth of the drive's time
                rest = max(RESCAN_SECONDS, min(200 * cpu + 10 * wall, _LONGEST_REST))
                self._next_rescan = time.monotonic() + rest
            if is_due:  # five percent of a core, and a third of the drive's time
                rest = 20 * cpu + 2 * wall if unwatched else 0
                unwatched_due = time.monotonic() + max(UNWATCHED_SECONDS, rest)

    def _scan(
        self, scanner: Scanner, wanted: Set[str | None], ticket: int, deep: Iterable[str] = ()
    ) -> None:
        if None in wanted:
            scanner.scan_all()
        else:
            scanner.scan(filter(None, wanted), deep=deep)
        if wanted or self.is_changing_files:
            self.is_changing_files = False
            self._send(ScanFinished(ticket))

    def _report(self, changed: FilesChanged) -> None:
        self.is_changing_files = True
        self._send(changed)

    def _next_scan(self) -> tuple[set[str | None], int]:
        """Waits until a scan is due, or it is time to probe the drives."""
        probe = time.monotonic() + PROBE_SECONDS
        with self._wake:
            while True:
                self._wait_while_paused()
                now = time.monotonic()
                if now >= self._next_rescan:
                    self._wanted.add(None)
                    self._due = 0.0
                if now >= self._due:
                    wanted, self._wanted = self._wanted, set()
                    self._first_hint = self._due = math.inf
                    return wanted, self.ticket
                if now >= probe:
                    return set(), 0
                self._wake.wait(min(self._due, probe) - now)

    def _wait_while_paused(self) -> None:
        with self._wake:
            self._wake.wait_for(lambda: self._stopped or not self._paused)
            if self._stopped:
                raise _Stopped


class _Stopped(Exception):
    pass
