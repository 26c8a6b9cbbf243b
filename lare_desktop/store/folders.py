"""The watched folders. A file belongs to the nearest one above it."""

import json
import os
from collections.abc import Collection
from pathlib import Path

from lare_desktop.core.errors import UsageError
from lare_desktop.core.status import FolderStatus
from lare_desktop.store import shelves, tree
from lare_desktop.store.database import Database, rows, transaction, value
from lare_desktop.store.paths import WITHIN, is_within, span
from lare_desktop.store.records import Directory, Folder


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
            shelves.split(db, path)
            _hand_over(db, path, outer.id, added)
    return int(added)


def remove_folder(db: Database, path: str) -> None:
    with transaction(db):
        folder = watched_folder(db, path)
        if outer := _enclosing(db, path):
            _hand_over(db, path, folder.id, outer.id)
        db.execute("DELETE FROM folders WHERE id = ?", (folder.id,))


def pictures_only_in(db: Database, path: str) -> int:
    """How many indexed pictures would be left without a file if this folder were removed."""
    folder = watched_folder(db, path)
    if _enclosing(db, path):
        return 0
    query = """
        SELECT count(DISTINCT picture_id) FROM files AS own WHERE folder_id = ?1 AND NOT EXISTS
            (SELECT 1 FROM files WHERE picture_id = own.picture_id AND folder_id != ?1)"""
    return int(value(db, query, folder.id))


def forget_drive(db: Database, number: int) -> None:
    with transaction(db):
        top = next((it for it in shelves.tops(db) if it.shelf == number), None)
        if top is None:
            raise UsageError(f"No absent drive has the number {number}. See `lare folders list`.")
        tree.remove_directory(db, top)


def set_unwatched(db: Database, folder_ids: Collection[int]) -> None:
    """Records which folders have parts that raise no events."""
    is_watched = "(id NOT IN (SELECT value FROM json_each(?1)))"
    with transaction(db, changes_results=False):
        update = f"UPDATE folders SET watched = {is_watched} WHERE watched != {is_watched}"
        db.execute(update, (json.dumps(list(folder_ids)),))


def folder_statuses(db: Database) -> list[FolderStatus]:
    found = rows(
        db,
        "SELECT id, path, online, (SELECT count(*) FROM files WHERE folder_id = folders.id),"
        " watched FROM folders ORDER BY path",
    )
    return [
        FolderStatus(
            Path(os.fsdecode(path)),
            bool(online) and not shelves.has_stand_in(db, Directory(os.fsdecode(path), id_)),
            files,
            bool(watched),
            shelves.absent_drives(db, id_),
        )
        for id_, path, online, files, watched in found
    ]


def nearest_folder(folders: list[Folder], path: str) -> Folder | None:
    holders = [folder for folder in folders if is_within(path, folder.path)]
    return max(holders, key=lambda folder: len(folder.path), default=None)


def watched_folder(db: Database, path: str) -> Folder:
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
