"""The rows of drives that are away while something else, or nothing, stands at their path.

They are offline, stay searchable and never expire, and scans do not see them. A shelf's number is
the id of its top directory. Writes belong inside a transaction.
"""

import os
from pathlib import Path

from lare_desktop.core.status import AbsentDrive
from lare_desktop.store import tree
from lare_desktop.store.database import Database, column, one, rows, value
from lare_desktop.store.paths import WITHIN, is_within, span
from lare_desktop.store.records import Directory, FoundFile, Stamp


def directories_at(db: Database, place: Directory) -> list[Directory]:
    """All that have stood at its path: the one off the shelf, and then those on it."""
    condition = "path = ? AND folder_id = ? ORDER BY shelf"
    return tree.directories(db, condition, os.fsencode(place.path), place.folder_id)


def tops(db: Database) -> list[Directory]:
    return tree.directories(db, "shelf != 0 AND shelf = id ORDER BY path, shelf")


def shelve(db: Database, top: Directory) -> None:
    tree.set_offline(db, top)
    number = value(db, "SELECT id FROM directories WHERE path = ? AND shelf = 0", span(top.path)[0])
    db.execute(f"UPDATE directories SET shelf = ? WHERE {tree.SUBTREE}", (number, *tree.of(top)))
    drop_empty(db)


def restore(db: Database, top: Directory) -> None:
    """Its rows stay offline until a scan has seen them."""
    db.execute(f"UPDATE directories SET shelf = 0 WHERE {tree.SUBTREE}", tree.of(top))


def split(db: Database, path: str) -> None:
    """Gives what is shelved from here down shelves of its own, as a watched folder needs."""
    query = "SELECT id, shelf FROM directories WHERE path = ? AND shelf != 0"
    for number, shelf in rows(db, query, os.fsencode(path)):
        update = f"UPDATE directories SET shelf = ? WHERE shelf = ? AND {WITHIN}"
        db.execute(update, (number, shelf, *span(path)))


def drop_empty(db: Database) -> None:
    for top in tops(db):
        if not tree.holds_files(db, top):
            tree.remove_directory(db, top)


def sample_files(db: Database, top: Directory, count: int) -> list[FoundFile]:
    """Files from all over the directory, but not from other drives that are inside it."""
    inner = tree.directories(db, f"{tree.SUBTREE} AND kind != 'plain'", *tree.of(top))
    others = [it.path for it in inner if it.path != top.path]
    own = [
        directory_id
        for directory_id, path in rows(
            db, f"SELECT id, path FROM directories WHERE {tree.SUBTREE}", *tree.of(top)
        )
        if not any(is_within(os.fsdecode(path), other) for other in others)
    ]
    # Multiplying by a large odd number scatters the ids, in the same way each time.
    ids = column(
        db,
        "SELECT id FROM files WHERE directory_id IN (SELECT value FROM json_each(?))"
        " ORDER BY id * 40503 % 65536 LIMIT ?",
        str(own),
        count,
    )
    query = "SELECT path, inode, size, mtime_ns, ctime_ns FROM files WHERE id = ?"
    found = (one(db, query, file_id) for file_id in ids)
    return [FoundFile(os.fsdecode(it[0]), Stamp(*it[2:]), it[1]) for it in found if it]


def absent_drives(db: Database, folder_id: int) -> tuple[AbsentDrive, ...]:
    query = f"SELECT count(*), min(path) FROM files WHERE {tree.BELOW}"
    absent = []
    for top in tops(db):
        files, first = one(db, query, *tree.of(top))
        if files and top.folder_id == folder_id:
            absent.append(AbsentDrive(top.shelf, Path(top.path), files, Path(os.fsdecode(first))))
    return tuple(absent)


def has_stand_in(db: Database, root: Directory) -> bool:
    """True if the folder's drive is away, and what stands in its place is no drive of photos."""
    known = directories_at(db, root)
    if len(known) < 2 or known[0].shelf:
        return False
    is_mount_point = known[0].kind == "plain" and any(it.kind == "mount" for it in known[1:])
    return is_mount_point or not tree.holds_files(db, known[0])
