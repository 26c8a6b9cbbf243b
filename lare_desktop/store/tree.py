"""The directories and files that scans have found. Writes belong inside a transaction."""

import os
from collections.abc import Iterable
from dataclasses import astuple
from typing import Any

from lare_desktop.core.status import Skipped
from lare_desktop.store.database import Database, column, one, rows, value
from lare_desktop.store.paths import WITHIN, folded_parts, span
from lare_desktop.store.records import Directory, FoundFile

_DIRECTORIES = (
    "SELECT path, folder_id, kind, identity, online, videos, others, placeholders FROM directories"
)
_BELOW = f"directory_id IN (SELECT id FROM directories WHERE folder_id = ? AND {WITHIN})"


def find_directory(db: Database, path: str) -> Directory | None:
    row = one(db, f"{_DIRECTORIES} WHERE path = ?", os.fsencode(path))
    return _directory(row) if row else None


def subdirectories(db: Database, parent: Directory) -> dict[str, Directory]:
    found = rows(
        db,
        f"{_DIRECTORIES} WHERE parent = ? AND path != parent AND folder_id = ?",
        os.fsencode(parent.path),
        parent.folder_id,
    )
    return {directory.path: directory for directory in map(_directory, found)}


def mount_points(db: Database) -> list[str]:
    found = rows(db, "SELECT path FROM directories WHERE kind = 'mount'")
    return [os.fsdecode(path) for (path,) in found]


def drives(db: Database) -> list[str]:
    """The places that may each hang or go away by itself: watched folders and mount points."""
    return [*map(os.fsdecode, column(db, "SELECT path FROM folders")), *mount_points(db)]


def files_in(db: Database, directory: str) -> dict[str, tuple[int, int, int]]:
    """Each known file's path, with its size, its mtime and whether it is online."""
    found = rows(
        db,
        "SELECT path, size, mtime_ns, online FROM files"
        " WHERE directory_id = (SELECT id FROM directories WHERE path = ?)",
        os.fsencode(directory),
    )
    return {os.fsdecode(row[0]): row[1:] for row in found}


def holds_files(db: Database, top: Directory) -> bool:
    query = f"SELECT 1 FROM files WHERE {_BELOW} LIMIT 1"
    return bool(value(db, query, top.folder_id, *span(top.path)))


def save_directory(db: Database, directory: Directory) -> int:
    """Records a directory as reachable, and returns its id."""
    path = os.fsencode(directory.path)
    db.execute("UPDATE folders SET online = 1 WHERE path = ? AND NOT online", (path,))
    saved = value(
        db,
        "INSERT INTO directories (path, parent, folder_id, kind, identity, videos, others,"
        " placeholders) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (path) DO UPDATE SET"
        " folder_id = ?3, kind = ?4, identity = ?5, videos = ?6, others = ?7, placeholders = ?8,"
        " online = 1 RETURNING id",
        path,
        os.fsencode(os.path.dirname(directory.path)),
        directory.folder_id,
        directory.kind,
        directory.identity,
        *astuple(directory.skipped),
    )
    return int(saved)


def save_file(db: Database, folder_id: int, directory_id: int, file: FoundFile) -> int:
    """Queues a new or changed file. Its former picture stays searchable until it is read."""
    saved = value(
        db,
        "INSERT INTO files (folder_id, directory_id, path, folded_folder, folded_name, size,"
        " mtime_ns, inode) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (path) DO UPDATE"
        " SET size = ?6, mtime_ns = ?7, inode = ?8, online = 1, unread = 1, failure = NULL"
        " RETURNING id",
        folder_id,
        directory_id,
        os.fsencode(file.path),
        *folded_parts(file.path),
        *file.stamp,
        file.inode,
    )
    return int(saved)


def earlier_names(db: Database, file: FoundFile) -> list[tuple[str, int, bool]]:
    """Files that had this one's inode, size and mtime: path, content, and whether it is offline."""
    found = rows(
        db,
        "SELECT path, content_id, NOT online FROM files WHERE inode = ?1 AND size = ?2"
        " AND mtime_ns = ?3 AND content_id IS NOT NULL AND NOT unread UNION ALL"
        " SELECT path, content_id, 0 FROM vanished"
        " WHERE inode = ?1 AND size = ?2 AND mtime_ns = ?3",
        file.inode,
        *file.stamp,
    )
    return [(os.fsdecode(path), content, bool(offline)) for path, content, offline in found]


def set_files_online(db: Database, paths: Iterable[str], online: bool) -> None:
    db.executemany(
        "UPDATE files SET online = ? WHERE path = ?",
        [(online, os.fsencode(path)) for path in paths],
    )


def set_offline(db: Database, top: Directory) -> None:
    """Marks everything from here down as out of reach. None of it will expire."""
    bindings = (top.folder_id, *span(top.path))
    db.execute("UPDATE folders SET online = 0 WHERE path = ? AND online", (os.fsencode(top.path),))
    db.execute(  # a file that could not be read was not at fault after all
        f"UPDATE files SET failure = NULL WHERE failure IS NOT NULL AND unread AND {_BELOW}",
        bindings,
    )
    db.execute(f"UPDATE files SET online = 0 WHERE online AND {_BELOW}", bindings)
    db.execute(
        f"UPDATE directories SET online = 0 WHERE online AND folder_id = ? AND {WITHIN}", bindings
    )


def remove_file(db: Database, path: str) -> list[int | None]:
    """Returns the contents of the files removed, as `remove_directory` does."""
    return _remove_files(db, "path = ?", os.fsencode(path))


def remove_directory(db: Database, top: Directory) -> list[int | None]:
    bindings = (top.folder_id, *span(top.path))
    contents = _remove_files(db, _BELOW, *bindings)
    db.execute(f"DELETE FROM directories WHERE folder_id = ? AND {WITHIN}", bindings)
    return contents


def _remove_files(db: Database, condition: str, *bindings: Any) -> list[int | None]:
    db.execute(
        "REPLACE INTO vanished SELECT inode, mtime_ns, size, path, content_id FROM files"
        f" WHERE {condition} AND content_id IS NOT NULL AND NOT unread",
        bindings,
    )
    removed = rows(db, f"DELETE FROM files WHERE {condition} RETURNING content_id", *bindings)
    return [content for (content,) in removed]


def _directory(row: Any) -> Directory:
    path, folder_id, kind, identity, online, *skipped = row
    return Directory(os.fsdecode(path), folder_id, kind, identity, bool(online), Skipped(*skipped))
