"""Giving indexed files new paths, with nothing read again."""

import os

from lare_desktop.core.errors import UsageError
from lare_desktop.store import folders, shelves, tree
from lare_desktop.store.database import Database, column, rows, transaction
from lare_desktop.store.paths import WITHIN, folded_parts, is_within, span
from lare_desktop.store.records import Directory


def relocate_folder(db: Database, old: str, new: str, *, is_copy: bool) -> None:
    """Rewrites the paths of a folder, and of the watched folders inside it."""
    with transaction(db):
        folders.watched_folder(db, old)
        if is_within(new, old) or is_within(old, new):
            raise UsageError(f"{new} overlaps {old}. Add the one folder and remove the other.")
        if is_copy:
            _forget_what_a_copy_lacks(db, old)
        for folder in folders.list_folders(db):
            if is_within(folder.path, old):
                folders.add_folder(db, _moved(folder.path, old, new))
        # Where the new place is indexed already, its rows stay and the old ones go.
        for top in shelves.tops(db):
            if is_within(top.path, old) and tree.find_directory(db, _moved(top.path, old, new)):
                tree.remove_directory(db, top)
        ids = column(db, f"SELECT id FROM directories WHERE {WITHIN}", *span(old))
        _move_directories(db, ids, old, new)
        db.execute(f"DELETE FROM folders WHERE {WITHIN}", span(old))


def relocate_drive(db: Database, top: Directory, new: str) -> None:
    """Watches `new` too, and moves there only this one of the drives that share a folder."""
    with transaction(db):
        folders.add_folder(db, new)
        ids = column(db, f"SELECT id FROM directories WHERE {tree.SUBTREE}", *tree.of(top))
        _move_directories(db, ids, top.path, new)


def _move_directories(db: Database, ids: list[int], old: str, new: str) -> None:
    watched = folders.list_folders(db)
    for directory_id in ids:
        [stored] = column(db, "SELECT path FROM directories WHERE id = ?", directory_id)
        path = _moved(stored, old, new)
        owner = folders.nearest_folder(watched, path)
        assert owner
        db.execute(
            "UPDATE OR IGNORE directories SET folder_id = ?, path = ?, parent = ? WHERE id = ?",
            (owner.id, os.fsencode(path), os.fsencode(os.path.dirname(path)), directory_id),
        )
        if db.changes():
            files = rows(db, "SELECT id, path FROM files WHERE directory_id = ?", directory_id)
            paths = {file_id: _moved(file, old, new) for file_id, file in files}
            db.executemany(
                "UPDATE files SET folder_id = ?, path = ?, folded_folder = ?, folded_name = ?"
                " WHERE id = ?",
                [(owner.id, os.fsencode(to), *folded_parts(to), id_) for id_, to in paths.items()],
            )
    for folder in watched:
        if is_within(folder.path, new):
            shelves.split(db, folder.path)


def _forget_what_a_copy_lacks(db: Database, top: str) -> None:
    """Its files are then known by their sizes and mtimes, until a scan has seen them."""
    db.execute(f"UPDATE files SET ctime_ns = 0, inode = 0 WHERE {WITHIN}", span(top))
    db.execute(
        "UPDATE directories SET identity = '', born_ns = 0, mounting = '', volume = ''"
        f" WHERE {WITHIN}",
        span(top),
    )


def _moved(path: str | bytes, old: str, new: str) -> str:
    return os.path.normpath(os.path.join(new, os.path.relpath(os.fsdecode(path), old)))
