"""Committing the worker's outcomes, and counting them for whoever asked."""

import logging
import math
import time
from collections import Counter
from collections.abc import Collection, Sequence

from lare_desktop.core.status import IndexRun
from lare_desktop.indexing.scan.changes import FilesChanged
from lare_desktop.indexing.work.messages import ModelLoaded, Outcome
from lare_desktop.store import photos, reports, vectors
from lare_desktop.store.database import Database, transaction

log = logging.getLogger(__name__)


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
        waits = (min(load.finished, end) - max(load.started, start) for load in self._loads)
        return end - start - sum(max(wait, 0.0) for wait in waits)


def commit_outcomes(
    db: Database, profile_id: int, outcomes: Sequence[Outcome], tallies: Collection[Tally]
) -> None:
    """One transaction, so a file, its thumbnail and its vectors arrive together or not at all."""
    changed = FilesChanged()
    encoded: dict[int, float] = {}
    with transaction(db):
        for outcome in outcomes:
            if outcome.failure is not None:
                _record_failure(db, outcome, outcome.failure)
            elif (picture := _record_success(db, profile_id, outcome, changed)) is not None:
                encoded.setdefault(picture, outcome.started)
    for tally in tallies:
        tally.add_files(changed)
        tally.add_commit(encoded)


def _record_failure(db: Database, outcome: Outcome, reason: str) -> None:
    job = outcome.job
    log.info("Failed on %s: %s", job.path, reason)
    if photos.is_current(db, job, outcome.stamp):
        if outcome.stamp != job.stamp:
            photos.mark_unread(db, job.file_id)
        final = outcome.final and not job.from_thumbnail  # the file itself may be sound
        photos.mark_failed(db, job.file_id, outcome.stamp, reason, final=final)


def _record_success(
    db: Database, profile_id: int, outcome: Outcome, changed: FilesChanged
) -> int | None:
    """Returns the picture, if it has new vectors. Those are kept even if the file has gone."""
    job = outcome.job
    picture = job.picture_id if job.from_thumbnail else _link_file(db, outcome, changed)
    if outcome.vectors is None or picture is None or not photos.has_picture(db, picture):
        return None
    if outcome.vectors.refined or not vectors.is_encoded(db, profile_id, picture):
        vectors.write_vectors(db, profile_id, picture, outcome.vectors)
    return picture


def _link_file(db: Database, outcome: Outcome, changed: FilesChanged) -> int | None:
    """Records what the file was found to hold, and returns that picture."""
    job = outcome.job
    if outcome.content:
        content, picture = photos.save_content(db, outcome.content)
    elif known := photos.find_content(db, outcome.content_hash):
        content, picture = known
    else:
        return None  # purged meanwhile, so the file stays in the queue
    if photos.is_current(db, job, outcome.stamp):
        photos.link_file(db, job.file_id, outcome.stamp, content)
        if content != job.content_id and not outcome.vectors:
            changed.arrived.append(content)
    return picture
