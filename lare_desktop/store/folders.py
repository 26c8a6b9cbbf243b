"""The watched folders. A file belongs to the nearest one above it."""

import os
from collections.abc import Iterator
from typing import Any

from lare_desktop.core.errors import UsageError
from lare_desktop.store.database import Database, rows, transaction, value
from lare_desktop.store.paths import WITHIN, folded_parts, is_within, span
from lare_desktop.store.records import Folder, Stamp


def list_folders(db: Database) -> list[Folder]:
    found = rows(db, "SELECT id, path, online FROM folders ORDER BY path")
    return [Folder(id_, os.fsdecode(path), bool(online)) for id_, path, online in found]


def add_folder(db: Database, path: str) -> int:
    """Returns the folder's id. Adding a folder again changes nothing."""
    with transaction(db):
        known = value(db, "SELECT id FROM folders WHERE path = ?", os.fsencode(path))
        if known is not None:
            return int(known)
        added = value(db, "INSERT INTO folders (path) VALUES (?) RETURNING id", os.fsencode(path))
        if outer := _enclosing(db, path):
            _hand_over(db, path, outer.id, added)
    return int(added)


def remove_folder(db: Database, path: str) -> None:
    with transaction(db):
        folder = _watched(db, path)
        if outer := _enclosing(db, path):
            _hand_over(db, path, folder.id, outer.id)
        db.execute("DELETE FROM folders WHERE id = ?", (folder.id,))


def pictures_only_in(db: Database, path: str) -> int:
    """How many indexed pictures would be left without a file if this folder were removed."""
    folder = _watched(db, path)
    if _enclosing(db, path):
        return 0
    query = """
        SELECT count(DISTINCT picture_id) FROM files AS own WHERE folder_id = ?1 AND NOT EXISTS
            (SELECT 1 FROM files WHERE picture_id = own.picture_id AND folder_id != ?1)"""
    return int(value(db, query, folder.id))


def relocate_folder(db: Database, old: str, new: str) -> None:
    """Rewrites the paths of a folder, and of the watched folders inside it. Nothing is read."""
    with transaction(db):
        _watched(db, old)
        if is_within(new, old) or is_within(old, new):
            raise UsageError(f"{new} overlaps {old}. Add the one folder and remove the other.")

        def moved(path: bytes) -> str:
            below = os.path.relpath(os.fsdecode(path), old)
            return os.path.normpath(os.path.join(new, below))

        # Where the new place is indexed already, its rows stay and the old ones go.
        for folder in list_folders(db):
            if is_within(folder.path, old):
                add_folder(db, moved(os.fsencode(folder.path)))
        folders = list_folders(db)
        directories = rows(db, f"SELECT id, path FROM directories WHERE {WITHIN}", *span(old))
        for directory_id, stored in directories:
            path = moved(stored)
            owner = nearest_folder(folders, path)
            assert owner
            db.execute(
                "UPDATE OR IGNORE directories SET folder_id = ?, path = ?, parent = ? WHERE id = ?",
                (owner.id, os.fsencode(path), os.fsencode(os.path.dirname(path)), directory_id),
            )
            if db.changes():
                files = rows(db, "SELECT id, path FROM files WHERE directory_id = ?", directory_id)
                paths = {file_id: moved(file) for file_id, file in files}
                db.executemany(
                    "UPDATE files SET folder_id = ?, path = ?, folded_folder = ?, folded_name = ?"
                    " WHERE id = ?",
                    [
                        (owner.id, os.fsencode(to), *folded_parts(to), id_)
                        for id_, to in paths.items()
                    ],
                )
        db.execute(f"DELETE FROM folders WHERE {WITHIN}", span(old))


def stamps_in(db: Database, folder: Folder) -> Iterator[tuple[str, Stamp]]:
    query = "SELECT path, size, mtime_ns FROM files WHERE folder_id = ?"
    row: Any
    for row in db.execute(query, (folder.id,)):
        yield os.fsdecode(row[0]), Stamp(*row[1:])


def nearest_folder(folders: list[Folder], path: str) -> Folder | None:
    holders = [folder for folder in folders if is_within(path, folder.path)]
    return max(holders, key=lambda folder: len(folder.path), default=None)


def _watched(db: Database, path: str) -> Folder:
    for folder in list_folders(db):
        if folder.path == path:
            return folder
    raise UsageError(f"{path} is not a watched folder. `lare folders list` shows them.")


def _enclosing(db: Database, path: str) -> Folder | None:
    return nearest_folder([folder for folder in list_folders(db) if folder.path != path], path)


def _hand_over(db: Database, top: str, giver: int, taker: int) -> None:
    for table in ("directories", "files"):
        db.execute(
            f"UPDATE {table} SET folder_id = ? WHERE folder_id = ? AND {WITHIN}",
            (taker, giver, *span(top)),
        )
