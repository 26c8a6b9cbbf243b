"""What could not be done: files that could not be read, and pictures that an analyser failed on.

A failure that is not final is tried again after the next full scan.
"""

import os
from pathlib import Path

from lare_desktop.core.status import Failure
from lare_desktop.store.database import Database, column, rows, transaction
from lare_desktop.store.records import Stamp
from lare_desktop.store.sidecars import describe_again


def fail_file(db: Database, file_id: int, stamp: Stamp, reason: str, *, final: bool) -> None:
    if final:  # what the file showed before it changed is no longer in it
        db.execute(
            "UPDATE files SET content_id = NULL, picture_id = NULL, date = NULL, place = NULL"
            " WHERE id = ?",
            (file_id,),
        )
    db.execute(
        "UPDATE files SET size = ?, mtime_ns = ?, ctime_ns = ?, failure = ?, unread = ?"
        " WHERE id = ?",
        (*stamp, _as_text(reason), not final, file_id),
    )


def fail_task(db: Database, analyser: str, picture: int, reason: str, *, final: bool) -> None:
    db.execute(
        "UPDATE tasks SET failure = ?, final = ? WHERE picture_id = ? AND analyser = ?",
        (_as_text(reason), final, picture, analyser),
    )


def retry(db: Database, *, final_ones_too: bool = False) -> None:
    with transaction(db):
        passing = (
            "sidecars INDEXED BY sidecars_failed WHERE failure IS NOT NULL AND (NOT final OR ?)"
        )
        describe_again(db, column(db, f"SELECT file_id FROM {passing}", final_ones_too))
        db.execute(
            "UPDATE files INDEXED BY files_failed SET failure = NULL, unread = 1"
            " WHERE failure IS NOT NULL AND (unread OR ?)",
            (final_ones_too,),
        )
        db.execute(
            "UPDATE tasks INDEXED BY tasks_failed SET failure = NULL"
            " WHERE failure IS NOT NULL AND (NOT final OR ?)",
            (final_ones_too,),
        )


def list_failures(db: Database) -> list[Failure]:
    found = rows(
        db,
        "SELECT path, failure, NULL FROM files WHERE failure IS NOT NULL UNION"
        " SELECT path, tasks.failure, analyser FROM tasks INDEXED BY tasks_failed"
        " CROSS JOIN frames USING (picture_id) CROSS JOIN files USING (content_id)"
        " WHERE tasks.failure IS NOT NULL ORDER BY 1, 3",
    )
    of_sidecars = rows(
        db,
        "SELECT path, name, sidecars.failure FROM sidecars INDEXED BY sidecars_failed"
        " CROSS JOIN files ON id = file_id WHERE sidecars.failure IS NOT NULL ORDER BY 1, 2",
    )
    found += dict.fromkeys(  # several photos may share one
        (os.path.join(os.path.dirname(path), name), reason) for path, name, reason in of_sidecars
    )
    return [Failure(Path(os.fsdecode(path)), *rest) for path, *rest in found]


def _as_text(reason: str) -> str:
    """It may quote a file name whose bytes are not text."""
    return reason.encode(errors="replace").decode()
