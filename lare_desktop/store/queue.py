"""The work queue. It is a column of `files`, so it survives anything that the library does."""

import os
from collections.abc import Collection
from contextlib import closing
from typing import Any

from lare_desktop.store.database import Database, rows, transaction, value
from lare_desktop.store.records import Job, Stamp

_STAGE_AWAITED = """
    CASE WHEN failure IS NOT NULL THEN 0 WHEN unread THEN 1 ELSE coalesce((
        SELECT iif(refined, 0, 2) FROM vectors
        WHERE profile_id = (SELECT target_profile FROM state) AND picture_id = files.picture_id
    ), 1) END"""
_QUEUED = "files INDEXED BY files_queued WHERE stage > 0 AND online"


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
    pictures = {job.picture_id for job in running if job.stage == 2}
    jobs: list[Job] = []
    query = (
        f"SELECT id, path, size, mtime_ns, stage, content_id, picture_id FROM {_QUEUED}"
        " AND stage <= ? ORDER BY stage, mtime_ns DESC"
    )
    with closing(db.cursor()) as cursor:
        row: Any
        for row in cursor.execute(query, (last_stage,)):
            if len(jobs) >= count:
                break
            job = Job(row[0], os.fsdecode(row[1]), Stamp(*row[2:4]), *row[4:])
            if job.file_id in files or (job.stage == 2 and job.picture_id in pictures):
                continue
            jobs.append(job)
            if job.stage == 2:
                pictures.add(job.picture_id)
    return jobs


def first_stage_queued(db: Database) -> int | None:
    """The earliest stage that any file within reach awaits."""
    stage: int | None = value(db, f"SELECT stage FROM {_QUEUED} ORDER BY stage LIMIT 1")
    return stage


def queue_lengths(db: Database) -> dict[int, int]:
    return {1: 0, 2: 0} | dict(rows(db, f"SELECT stage, count(*) FROM {_QUEUED} GROUP BY stage"))


def retry_failures(db: Database, *, final_ones_too: bool = False) -> None:
    """Queues the files that could not be read, and on request those that could not be decoded."""
    with transaction(db):
        db.execute(
            "UPDATE files INDEXED BY files_failed SET failure = NULL, unread = 1, stage = 1"
            " WHERE failure IS NOT NULL AND (unread OR ?)",
            (final_ones_too,),
        )
