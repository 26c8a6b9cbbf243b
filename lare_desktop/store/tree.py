"""The directories and files that scans have found. Writes belong inside a transaction."""

import os
import sys
from collections.abc import Iterable
from dataclasses import astuple
from typing import Any, NamedTuple

from lare_desktop.core.status import Skipped
from lare_desktop.store.database import Database, column, rows, value
from lare_desktop.store.paths import WITHIN, folded_parts, span
from lare_desktop.store.records import Directory, FoundFile, Identity, Stamp

# With `of(top)` as their bindings, these select the directories and the files from `top` down.
SUBTREE = f"folder_id = ? AND shelf = ? AND {WITHIN}"
BELOW = f"directory_id IN (SELECT id FROM directories WHERE {SUBTREE})"

_IN_DIRECTORY = "directory_id = (SELECT id FROM directories WHERE path = ? AND shelf = 0)"
_MOST_EARLIER_NAMES = 8  # any of a file's hard links tells its content, and there may be thousands
# What a file that has yet to be read holds is not certain, so its change time matches none.
_CTIME_AS_READ = "iif(unread, -1, ctime_ns)"

KnownFile = tuple[int, int, int, int, int]  # size, mtime_ns, ctime_ns, inode, online


class EarlierName(NamedTuple):
    file: FoundFile
    content: int
    file_id: int | None  # None once it has been removed
    online: bool


def of(top: Directory) -> tuple[Any, ...]:
    return top.folder_id, top.shelf, *span(top.path)


def directories(db: Database, condition: str, *bindings: Any) -> list[Directory]:
    query = f"""
        SELECT path, folder_id, kind, online, shelf, identity, born_ns, mounting, volume, videos,
        others, placeholders FROM directories WHERE {condition}"""
    return [
        Directory(
            os.fsdecode(path),
            folder,
            kind,
            Identity(*it[:4]),
            bool(online),
            Skipped(*it[4:]),
            shelf,
        )
        for path, folder, kind, online, shelf, *it in rows(db, query, *bindings)
    ]


def find_directory(db: Database, path: str) -> Directory | None:
    return next(iter(directories(db, "path = ? AND shelf = 0", os.fsencode(path))), None)


def subdirectories(db: Database, parent: Directory) -> dict[str, Directory]:
    condition = "parent = ? AND path != parent AND folder_id = ? AND shelf = 0"
    found = directories(db, condition, os.fsencode(parent.path), parent.folder_id)
    return {directory.path: directory for directory in found}


def online_directories(db: Database) -> set[str]:
    return set(_paths(db, "SELECT path FROM directories WHERE online"))


def gates(db: Database) -> list[str]:
    """The places that may each hang, go away or be replaced by itself."""
    return _paths(
        db,
        "SELECT path FROM folders UNION SELECT path FROM directories WHERE kind != 'plain'"
        " UNION SELECT path FROM directories WHERE shelf != 0 AND shelf = id",
    )


def files_in(db: Database, directory: str) -> dict[str, KnownFile]:
    query = f"SELECT path, size, mtime_ns, ctime_ns, inode, online FROM files WHERE {_IN_DIRECTORY}"
    # A rescan spends much of its time here, and os.fsdecode is slower.
    codec = sys.getfilesystemencoding(), sys.getfilesystemencodeerrors()
    return {row[0].decode(*codec): row[1:] for row in rows(db, query, os.fsencode(directory))}


def offline_files(db: Database) -> list[tuple[int, str]]:
    """The id and path of each file in an offline directory."""
    query = """
        SELECT files.id, files.path FROM directories
        CROSS JOIN files ON directory_id = directories.id WHERE NOT directories.online"""
    return [(file_id, os.fsdecode(path)) for file_id, path in rows(db, query)]


def holds_files(db: Database, top: Directory) -> bool:
    return bool(value(db, f"SELECT 1 FROM files WHERE {BELOW} LIMIT 1", *of(top)))


def save_directory(db: Database, directory: Directory) -> int:
    """Records a directory as reachable, and returns its id."""
    path = os.fsencode(directory.path)
    db.execute("UPDATE folders SET online = 1 WHERE path = ? AND NOT online", (path,))
    saved = value(
        db,
        "INSERT INTO directories (path, parent, folder_id, kind, identity, born_ns, mounting,"
        " volume, videos, others, placeholders) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (path, shelf) DO UPDATE SET folder_id = ?3, kind = ?4, identity = ?5,"
        " born_ns = ?6, mounting = ?7, volume = ?8, videos = ?9, others = ?10, placeholders = ?11,"
        " online = 1 RETURNING id",
        path,
        os.fsencode(os.path.dirname(directory.path)),
        directory.folder_id,
        directory.kind,
        *directory.identity,
        *astuple(directory.skipped),
    )
    return int(saved)


def save_file(db: Database, folder_id: int, directory_id: int, file: FoundFile) -> int:
    """Queues a new or changed file. Its former picture stays searchable until it is read."""
    saved = value(
        db,
        "INSERT INTO files (folder_id, directory_id, path, folded_folder, folded_name, size,"
        " mtime_ns, ctime_ns, inode) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (path, directory_id) DO UPDATE SET size = ?6, mtime_ns = ?7, ctime_ns = ?8,"
        " inode = ?9, online = 1, unread = 1, failure = NULL RETURNING id",
        folder_id,
        directory_id,
        os.fsencode(file.path),
        *folded_parts(file.path),
        *file.stamp,
        file.inode,
    )
    return int(saved)


def mark_unread(db: Database, file_id: int) -> None:
    db.execute("UPDATE files SET unread = 1 WHERE id = ?", (file_id,))


def earlier_names(db: Database, file: FoundFile) -> list[EarlierName]:
    """Some of the files, present or gone, that had this one's inode, size and mtime."""
    alike = "inode = ?1 AND size = ?2 AND mtime_ns = ?3"
    found = rows(
        db,
        f"SELECT path, {_CTIME_AS_READ}, content_id, id, online FROM files"
        f" WHERE {alike} AND content_id IS NOT NULL UNION ALL"
        f" SELECT path, ctime_ns, content_id, NULL, 0 FROM vanished WHERE {alike}"
        f" LIMIT {_MOST_EARLIER_NAMES}",
        file.inode,
        *file.stamp[:2],
    )
    return [
        EarlierName(FoundFile(os.fsdecode(path), Stamp(*file.stamp[:2], ctime), file.inode), *rest)
        for path, ctime, *rest in found
    ]


def note_unchanged(db: Database, directory_id: int, files: Iterable[FoundFile]) -> None:
    """For files that are back within reach, or that the drive now numbers differently."""
    db.executemany(
        "UPDATE files SET online = 1, ctime_ns = ?, inode = ? WHERE path = ? AND directory_id = ?",
        [(it.stamp.ctime_ns, it.inode, os.fsencode(it.path), directory_id) for it in files],
    )


def set_out_of_reach(db: Database, directory_id: int, paths: Iterable[str]) -> None:
    db.executemany(
        "UPDATE files SET online = 0 WHERE path = ? AND directory_id = ?",
        [(os.fsencode(path), directory_id) for path in paths],
    )


def set_offline(db: Database, top: Directory) -> None:
    """Marks everything from here down as out of reach. None of it will expire."""
    db.execute("UPDATE folders SET online = 0 WHERE path = ? AND online", (os.fsencode(top.path),))
    db.execute(  # a file that could not be read was not at fault after all
        f"UPDATE files SET failure = NULL WHERE failure IS NOT NULL AND unread AND {BELOW}", of(top)
    )
    db.execute(f"UPDATE files SET online = 0 WHERE online AND {BELOW}", of(top))
    db.execute(f"UPDATE directories SET online = 0 WHERE online AND {SUBTREE}", of(top))


def remember_file(db: Database, path: str) -> None:
    """Before another takes its name, since it may turn up under a new one."""
    _remember(db, *_file_at(path))


def remove_file(db: Database, path: str) -> list[int | None]:
    """Returns the contents of the files removed, as the next two do."""
    return _remove_files(db, *_file_at(path))


def remove_file_by_id(db: Database, file_id: int) -> list[int | None]:
    return _remove_files(db, "id = ?", file_id)


def remove_directory(db: Database, top: Directory) -> list[int | None]:
    contents = _remove_files(db, BELOW, *of(top))
    db.execute(f"DELETE FROM directories WHERE {SUBTREE}", of(top))
    return contents


def _file_at(path: str) -> tuple[str, bytes, bytes]:
    return f"path = ? AND {_IN_DIRECTORY}", os.fsencode(path), os.fsencode(os.path.dirname(path))


def _remove_files(db: Database, condition: str, *bindings: Any) -> list[int | None]:
    _remember(db, condition, *bindings)
    return column(db, f"DELETE FROM files WHERE {condition} RETURNING content_id", *bindings)


def _remember(db: Database, condition: str, *bindings: Any) -> None:
    db.execute(
        "REPLACE INTO vanished (inode, mtime_ns, size, ctime_ns, path, content_id)"
        f" SELECT inode, mtime_ns, size, {_CTIME_AS_READ}, path, content_id FROM files"
        f" WHERE {condition} AND content_id IS NOT NULL",
        bindings,
    )


def _paths(db: Database, query: str) -> list[str]:
    return [os.fsdecode(path) for path in column(db, query)]
