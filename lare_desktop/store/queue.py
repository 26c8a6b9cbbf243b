"""The order of work: what is on screen, what makes photos searchable, and then all the rest.

Within each, the newest file goes first. The queue is part of the library, and as durable.
"""

import heapq
import json
import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from lare_desktop.store.database import Database, rows, value
from lare_desktop.store.paths import WITHIN, span
from lare_desktop.store.records import Job, Stamp
from lare_desktop.store.tasks import Queued

_FILE = "files.mtime_ns, files.id, path, size, ctime_ns, content_id"
_UNREAD = "files INDEXED BY files_unread WHERE unread AND online AND failure IS NULL"
_UNDESCRIBED = "undescribed INDEXED BY undescribed_within_reach"
_IS_DUE = """analyser = ? AND tasks.failure IS NULL AND NOT EXISTS (
    SELECT 1 FROM tasks AS earlier WHERE earlier.picture_id = tasks.picture_id
    AND earlier.analyser IN (SELECT value FROM json_each(?)))"""


class Lengths(NamedTuple):
    """The work that is within reach."""

    unread: int  # files
    undescribed: int  # files that are read already
    tasks: dict[str, int]  # pictures, by analyser


def next_jobs(
    db: Database,
    count: int,
    analysers: Sequence[Queued],
    running: Collection[Job] = (),
    avoiding: Collection[str] = (),
) -> list[Job]:
    """Leaves out what is under way, and the files below the paths that it is `avoiding`."""
    busy = {_subject(job) for job in running}
    queue = _Queue(db, count + len(busy), avoiding)

    def fresh(job: Job) -> bool:
        is_fresh = _subject(job) not in busy
        busy.add(_subject(job))
        return is_fresh

    return list(islice(filter(fresh, queue.in_order(analysers)), max(count, 0)))


def has_jobs(db: Database, analysers: Sequence[Queued]) -> bool:
    return bool(next_jobs(db, 1, analysers))


def is_within_reach(db: Database, job: Job) -> bool:
    query = "SELECT online FROM files WHERE id = ?"
    return job.from_thumbnail or bool(value(db, query, job.file_id))


def lengths(db: Database, analysers: Sequence[Queued]) -> Lengths:
    query = "SELECT count(*) FROM tasks WHERE analyser = ? AND online >= ? AND failure IS NULL"
    tasks = {it.name: value(db, query, it.name, not it.goes_first) for it in analysers}
    undescribed = value(db, f"SELECT count(*) FROM {_UNDESCRIBED} WHERE online")
    return Lengths(value(db, f"SELECT count(*) FROM {_UNREAD}"), undescribed, tasks)


def _subject(job: Job) -> tuple[str, int]:
    return ("file", job.file_id) if job.picture_id is None else ("picture", job.picture_id)


class _Queue:
    """Reads the first `depth` rows of each of its parts, and no part before it is needed."""

    def __init__(self, db: Database, depth: int, avoiding: Collection[str]) -> None:
        self._db = db
        # A thumbnail is read from the library, so its drive need not answer.
        avoid = "".join(f" AND NOT (files.online AND {WITHIN})" for _ in avoiding)
        self._ending = f"{avoid} ORDER BY {{}} DESC LIMIT {depth:d}"
        self._spans = [edge for path in avoiding for edge in span(path)]

    def in_order(self, analysers: Sequence[Queued]) -> Iterator[Job]:
        first = [it for it in analysers if it.goes_first]
        later = [it for it in analysers if not it.goes_first]
        yield from self._tasks(later, "tasks_hurried", "hurried AND tasks.online = 1")
        query = f"SELECT {_FILE}, NULL FROM {_UNREAD}{self._ending.format('files.mtime_ns')}"
        for row in rows(self._db, query, *self._spans):
            yield _job(row, tuple(it.name for it in first))
        query = (
            f"SELECT {_FILE}, NULL FROM {_UNDESCRIBED} CROSS JOIN files ON files.id = file_id"
            f" WHERE undescribed.online{self._ending.format('file_id')}"
        )
        for row in rows(self._db, query, *self._spans):
            yield replace(_job(row, ()), only_describing=True)
        yield from self._tasks(first, "tasks_in_turn", "tasks.online = 1")
        # After a switch, offline photos stay searchable by way of their thumbnails.
        yield from self._tasks(first, "tasks_in_turn", "tasks.online = 0", from_thumbnail=True)
        yield from self._tasks(later, "tasks_in_turn", "tasks.online = 1")

    def _tasks(
        self, analysers: list[Queued], index: str, condition: str, from_thumbnail: bool = False
    ) -> Iterator[Job]:
        """Each job has every one of these analysers that is due for its picture."""
        query = (
            f"SELECT {_FILE}, tasks.picture_id FROM tasks INDEXED BY {index}"
            f" CROSS JOIN files ON files.id = file_id WHERE {_IS_DUE} AND {condition}"
            + self._ending.format("tasks.mtime_ns")
        )
        due = {it.name: (it.name, json.dumps(it.after)) for it in analysers}
        turns = [rows(self._db, query, *bindings, *self._spans) for bindings in due.values()]
        is_due = f"SELECT 1 FROM tasks WHERE {_IS_DUE} AND picture_id = ?"
        for row in heapq.merge(*turns, key=lambda row: -row[0]):
            names = (name for name in due if value(self._db, is_due, *due[name], row[-1]))
            yield _job(row, tuple(names), from_thumbnail)


def _job(row: Any, analysers: tuple[str, ...], from_thumbnail: bool = False) -> Job:
    mtime_ns, file_id, path, size, ctime_ns, content, picture = row
    stamp = Stamp(size, mtime_ns, ctime_ns)
    return Job(file_id, os.fsdecode(path), stamp, content, picture, analysers, from_thumbnail)
