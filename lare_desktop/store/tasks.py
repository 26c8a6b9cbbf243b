"""Which pictures await which analyser. It knows none of them by name."""

import json
from collections.abc import Iterable, Sequence
from typing import Protocol

from lare_desktop.store.database import Database, rows, transaction, value
from lare_desktop.store.records import Pictures

_FIND_SOURCES = """
    UPDATE tasks SET (file_id, online, mtime_ns) = (
        SELECT file_id, online, mtime_ns FROM sources WHERE sources.picture_id = tasks.picture_id
    ) WHERE analyser = ?"""


class Queued(Protocol):
    """What the queue needs to know of an analyser."""

    @property
    def name(self) -> str: ...
    @property
    def after(self) -> tuple[str, ...]: ...
    @property
    def goes_first(self) -> bool: ...
    @property
    def edition(self) -> str: ...
    @property
    def finished(self) -> Pictures: ...


def plan(db: Database, analysers: Sequence[Queued]) -> None:
    """Makes the queue that of these analysers. It is quick if it is so already."""
    wanted = {analyser.name: analyser.edition for analyser in analysers}
    if _planned(db) == wanted:
        return
    with transaction(db):
        planned = _planned(db)
        for name, _ in planned.items() - wanted.items():
            db.execute("DELETE FROM analysers WHERE name = ?", (name,))
        for analyser in analysers:
            if planned.get(analyser.name) != analyser.edition:
                _fill(db, analyser)


def replan(db: Database) -> None:
    """Has the indexer fill the queue anew, after results were removed. Failures are tried again."""
    with transaction(db):
        db.execute("DELETE FROM analysers")


def is_finished(db: Database, analyser: Queued, picture: int | None) -> bool:
    finished = analyser.finished
    query = f"SELECT 1 FROM ({finished.sql}) WHERE picture_id = ?"
    return bool(value(db, query, *finished.bindings, picture))


def finish(db: Database, analyser: str, picture: int) -> None:
    db.execute("DELETE FROM tasks WHERE picture_id = ? AND analyser = ?", (picture, analyser))


def count_waiting(db: Database, analyser: Queued) -> int:
    """The pictures that await it, offline ones too. A file not yet read counts as one."""
    unread = "SELECT count(*) FROM files WHERE picture_id IS NULL AND failure IS NULL"
    if _planned(db).get(analyser.name) == analyser.edition:
        queued = "tasks WHERE analyser = ? AND online >= 0 AND failure IS NULL"
        return int(value(db, f"SELECT count(*) + ({unread}) FROM {queued}", analyser.name))
    finished = analyser.finished
    query = f"""
        SELECT count(DISTINCT picture_id) + ({unread}) FROM sources
        WHERE picture_id NOT IN ({finished.sql})"""
    return int(value(db, query, *finished.bindings))


def hurry(db: Database, pictures: Iterable[int]) -> None:
    """Gives these pictures their turn first, in place of those that were hurried before."""
    chosen = "picture_id IN (SELECT value FROM json_each(?))"
    listed = json.dumps([int(picture) for picture in pictures])
    if value(db, f"SELECT 1 FROM tasks WHERE {chosen} AND NOT hurried", listed):
        with transaction(db, changes_results=False):
            db.execute("UPDATE tasks SET hurried = 0 WHERE hurried")
            db.execute(f"UPDATE tasks SET hurried = 1 WHERE {chosen}", (listed,))


def _planned(db: Database) -> dict[str, str]:
    return dict(rows(db, "SELECT name, edition FROM analysers"))


def _fill(db: Database, analyser: Queued) -> None:
    finished = analyser.finished
    db.execute("INSERT INTO analysers VALUES (?, ?)", (analyser.name, analyser.edition))
    db.execute(
        "INSERT INTO tasks (picture_id, analyser)"
        f" SELECT id, ? FROM pictures WHERE id NOT IN ({finished.sql})",
        (analyser.name, *finished.bindings),
    )
    db.execute(_FIND_SOURCES, (analyser.name,))
