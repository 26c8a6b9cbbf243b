"""Counting what has been done, for the program that asked."""

import math
import time
from collections import Counter

from lare_desktop.core.status import IndexRun
from lare_desktop.indexing.scan.changes import FilesChanged
from lare_desktop.indexing.work.messages import ModelLoaded
from lare_desktop.store import reports
from lare_desktop.store.database import Database


class Tally:
    """What has happened since one request to bring the library up to date."""

    def __init__(self) -> None:
        self._arrived: Counter[int | None] = Counter()
        self._left: Counter[int | None] = Counter()
        self._encoded: set[int] = set()
        self._loads: list[ModelLoaded] = []
        self._first_read = math.inf
        self._last_commit = 0.0

    def add_files(self, changed: FilesChanged) -> None:
        self._arrived.update(changed.arrived)
        self._left.update(changed.left)

    def add_load(self, load: ModelLoaded) -> None:
        self._loads.append(load)

    def add_commit(self, encoded: dict[int, float]) -> None:
        """Takes the pictures that were encoded, each with the time at which its reading began."""
        self._encoded.update(encoded)
        self._first_read = min([self._first_read, *encoded.values()])
        self._last_commit = time.monotonic()

    def result(self, db: Database) -> IndexRun:
        counts = reports.count_files(db)
        moved = (self._arrived & self._left).total()
        return IndexRun(
            encoded=len(self._encoded),
            unchanged=max(counts.indexed - len(self._encoded) - moved, 0),
            moved=moved,
            removed=self._left.total() - moved,
            failed=counts.failed,
            seconds=round(self._seconds(), 3),
        )

    def _seconds(self) -> float:
        if not self._encoded:
            return 0.0
        start, end = self._first_read, self._last_commit
        waited, counted_to = 0.0, start
        for load in self._loads:  # one may begin while it waits for another
            waited += max(min(load.finished, end) - max(load.started, counted_to), 0.0)
            counted_to = max(counted_to, load.finished)
        return end - start - waited
