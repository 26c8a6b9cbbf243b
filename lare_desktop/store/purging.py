"""Erasing from the library's file whatever no file needs, and every trace of it."""

import math
import os
import time
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from lare_desktop.core.errors import LibraryError
from lare_desktop.store import expiry
from lare_desktop.store.database import PURGE_LOCK, Database, column, rows, transaction, value
from lare_desktop.store.records import Job, Stamp
from lare_desktop.store.state import read_settings, write_settings

READER_SECONDS = 10.0  # many times as long as any read of ours
_RETRY_SECONDS = 0.1


def files_in_doubt(db: Database) -> list[Job]:
    """Those that may no longer hold what the library says, or may be a vanished one, moved."""
    gone = rows(db, "SELECT size, path FROM vanished")
    sizes = {size for size, _ in gone}
    names = {os.fsdecode(os.path.basename(path)) for _, path in gone}
    return [
        job
        for job in _jobs(db, "unread AND online")
        if job.content_id or job.stamp.size in sizes or os.path.basename(job.path) in names
    ]


def stale_descriptions(db: Database) -> list[Job]:
    """The files whose name or sidecars have changed since they were described."""
    stale = "SELECT file_id FROM undescribed JOIN descriptions USING (file_id) WHERE online"
    return [replace(job, only_describing=True) for job in _jobs(db, f"id IN ({stale})")]


def count_offline(db: Database) -> int:
    return int(value(db, "SELECT count(*) FROM files WHERE NOT online"))


def has_online_file(db: Database, path: str) -> bool:
    return bool(value(db, "SELECT 1 FROM files WHERE path = ? AND online", os.fsencode(path)))


def is_purged_since(db: Database, started: float) -> bool:
    """`started` is by `time.monotonic`."""
    return bool(read_settings(db).get("purged", 0) >= time.time() - (time.monotonic() - started))


def forget(db: Database) -> None:
    """Ends every grace period. What belongs to a file, a content or a picture goes with it."""
    with transaction(db):
        write_settings(db, purged=time.time())
        db.execute("DELETE FROM vanished")
        db.execute(
            "DELETE FROM contents"
            " WHERE NOT EXISTS (SELECT 1 FROM files WHERE content_id = contents.id)"
        )
        db.execute(
            "UPDATE pictures SET released = 0"
            " WHERE NOT EXISTS (SELECT 1 FROM frames WHERE picture_id = pictures.id)"
        )
    while expiry.expire_pictures(db, math.inf):
        pass
    expiry.expire_profiles(db, math.inf)


def scrub(db: Database, library: Path) -> None:
    """Writes the file anew, since deleted rows linger in its pages and in its log."""
    with transaction(db):
        query = "SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL TABLE % USING fts5%'"
        for table in column(db, query):  # its index keeps the beginnings of deleted words
            db.execute(f"INSERT INTO {table} ({table}) VALUES ('rebuild')")
    _empty_log(db, library)  # with a reader in the way, the long part would be in vain
    with FileLock(library / PURGE_LOCK, mode=0o600):
        db.execute("VACUUM")
    _empty_log(db, library)


def _jobs(db: Database, condition: str) -> list[Job]:
    query = f"SELECT id, path, content_id, size, mtime_ns, ctime_ns FROM files WHERE {condition}"
    return [
        Job(file, os.fsdecode(path), Stamp(*stamp), content, None, ())
        for file, path, content, *stamp in rows(db, query)
    ]


def _empty_log(db: Database, library: Path) -> None:
    patience, deadline = db.pragma("busy_timeout"), time.monotonic() + READER_SECONDS
    db.set_busy_timeout(int(READER_SECONDS * 1000))
    try:
        # SQLite reports a reader in the result, and does not wait for another checkpoint.
        while db.pragma("wal_checkpoint", "TRUNCATE")[0]:
            if time.monotonic() > deadline:
                raise LibraryError(
                    f"Another program is reading the library in {library}. Close it, and try again."
                )
            time.sleep(_RETRY_SECONDS)
    finally:
        db.set_busy_timeout(patience)
