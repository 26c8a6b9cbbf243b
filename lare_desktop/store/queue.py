"""The work queue. It is a column of `files`, so it survives anything that the library does."""

import os
from collections.abc import Collection, Iterator
from contextlib import closing
from typing import Any

import apsw

from lare_desktop.store.database import Database, rows, transaction, value
from lare_desktop.store.records import Job, Stamp

_STAGE_AWAITED = """
    CASE WHEN failure IS NOT NULL THEN 0 WHEN unread THEN 1 ELSE coalesce((
        SELECT iif(refined, 0, 2) FROM vectors
        WHERE profile_id = (SELECT target_profile FROM state) AND picture_id = files.picture_id
    ), 1) END"""
_QUEUED = "files INDEXED BY files_queued WHERE stage > 0 AND online"
# After a switch, offline photos go through stage one by their thumbnails, and stay searchable.
_QUEUED_OFFLINE = """
    files WHERE stage = 1 AND NOT online AND picture_id IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM vectors
        WHERE profile_id = (SELECT target_profile FROM state) AND picture_id = files.picture_id)"""


def requeue(db: Database, condition: str = "TRUE", *bindings: Any) -> None:
    """Works out afresh which stage these files await."""
    db.execute(
        f"UPDATE files SET stage = {_STAGE_AWAITED}"
        f" WHERE {condition} AND stage != {_STAGE_AWAITED}",
        bindings,
    )


def next_jobs(db: Database, count: int, last_stage: int, running: Collection[Job]) -> list[Job]:
    """Stage one before stage two, and the newest first, less what is already under way."""
    files = {job.file_id for job in running}
    pictures = {job.picture_id for job in running}
    jobs: list[Job] = []
    with closing(db.cursor()) as cursor:
        for job in _in_order(cursor, last_stage):
            if len(jobs) >= count:
                break
            is_for_picture = job.stage == 2 or job.from_thumbnail  # one of its copies will do
            if job.file_id not in files and not (is_for_picture and job.picture_id in pictures):
                jobs.append(job)
                pictures.add(job.picture_id)
    return jobs


def _in_order(cursor: apsw.Cursor, last_stage: int) -> Iterator[Job]:
    parts = [(f"{_QUEUED} AND stage = 1", False), (_QUEUED_OFFLINE, True)]
    if last_stage == 2:
        parts.append((f"{_QUEUED} AND stage = 2", False))
    columns = "id, path, size, mtime_ns, stage, content_id, picture_id"
    for part, from_thumbnail in parts:
        row: Any
        for row in cursor.execute(f"SELECT {columns} FROM {part} ORDER BY mtime_ns DESC"):
            file_id, path, size, mtime_ns, stage, content, picture = row
            stamp = Stamp(size, mtime_ns)
            yield Job(file_id, os.fsdecode(path), stamp, stage, content, picture, from_thumbnail)


def is_within_reach(db: Database, job: Job) -> bool:
    query = "SELECT online FROM files WHERE id = ?"
    return job.from_thumbnail or bool(value(db, query, job.file_id))


def first_stage_queued(db: Database) -> int | None:
    """The earliest stage that can be done for any file."""
    if value(db, f"SELECT 1 FROM {_QUEUED_OFFLINE} ORDER BY mtime_ns DESC LIMIT 1"):
        return 1
    stage: int | None = value(db, f"SELECT stage FROM {_QUEUED} ORDER BY stage LIMIT 1")
    return stage


def queue_lengths(db: Database) -> dict[int, int]:
    lengths = {1: 0, 2: 0} | dict(rows(db, f"SELECT stage, count(*) FROM {_QUEUED} GROUP BY stage"))
    lengths[1] += value(db, f"SELECT count(*) FROM {_QUEUED_OFFLINE}")
    return lengths


def retry_failures(db: Database, *, final_ones_too: bool = False) -> None:
    """Queues the files that could not be read, and on request those that could not be decoded."""
    with transaction(db):
        db.execute(
            "UPDATE files INDEXED BY files_failed SET failure = NULL, unread = 1, stage = 1"
            " WHERE failure IS NOT NULL AND (unread OR ?)",
            (final_ones_too,),
        )
