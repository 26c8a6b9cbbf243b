"""The thread that decides when to scan. A slow drive holds up no other thread."""

import math
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from lare_desktop.indexing.scan import drives
from lare_desktop.indexing.scan.listing import identity_of
from lare_desktop.indexing.scan.scanner import Scanner
from lare_desktop.store import folders, tree
from lare_desktop.store.database import Database, connect

QUIET_SECONDS = 0.4  # events are acted on once they pause for this long,
LONGEST_DELAY = 4.0  # or have gone on for this long
PROBE_SECONDS = 2.0  # mounting and unmounting raise no events
RESCAN_SECONDS = 120.0  # at least: rescans also keep to half a percent of a core
MOST_HINTS = 10_000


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
        self._mounts: dict[str, str | None] = {}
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
        scanner = Scanner(db, self._library, self._send, self._wait_while_paused)
        hints = None
        if self._watch:
            from lare_desktop.indexing.scan.file_events import FileEvents

            hints = FileEvents(self._library, self.hint)
        try:
            while True:
                wanted, ticket = self._next_scan()
                unwatched: list[str] = []
                if hints:  # before scanning, so that no change falls between the two
                    unwatched = hints.watch(folder.path for folder in folders.list_folders(db))
                    unwatched += self._remounted(db)
                if None in wanted:
                    self._scan_all(scanner)
                else:
                    scanner.scan(unwatched, deep=True)
                    scanner.scan(filter(None, wanted))
                if wanted:
                    self._send(ScanFinished(ticket))
        finally:
            if hints:
                hints.watch(())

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

    def _scan_all(self, scanner: Scanner) -> None:
        wall, cpu = time.monotonic(), drives.thread_time()
        scanner.scan_all()
        if self._watch:
            wall, cpu = time.monotonic() - wall, drives.thread_time() - cpu
            rest = max(RESCAN_SECONDS, min(200 * cpu + 10 * wall, 3 * 3600))
            self._next_rescan = time.monotonic() + rest

    def _remounted(self, db: Database) -> list[str]:
        before, self._mounts = self._mounts, {p: identity_of(p) for p in tree.mount_points(db)}
        return [path for path, now in self._mounts.items() if before.get(path, now) != now]

    def _wait_while_paused(self) -> None:
        with self._wake:
            self._wake.wait_for(lambda: self._stopped or not self._paused)
            if self._stopped:
                raise _Stopped


class _Stopped(Exception):
    pass
