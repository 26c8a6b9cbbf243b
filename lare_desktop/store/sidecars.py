"""Which sidecars each file has. Writes belong inside a transaction."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from lare_desktop.store.database import Database, rows, value
from lare_desktop.store.records import SidecarFile, Trouble

_DIRECTORY = "(SELECT id FROM directories WHERE path = ? AND shelf = 0)"


def of_file(db: Database, file_id: int) -> list[SidecarFile]:
    """The strongest first."""
    query = "SELECT name, size, mtime_ns FROM sidecars WHERE file_id = ? ORDER BY precedence"
    return [SidecarFile(os.fsdecode(name), *rest) for name, *rest in rows(db, query, file_id)]


def in_directory(db: Database, directory: str) -> dict[str, list[SidecarFile]]:
    """By the path of each file that has any."""
    found = defaultdict(list)
    for path, name, *rest in rows(
        db,
        "SELECT path, name, sidecars.size, sidecars.mtime_ns FROM sidecars"
        f" CROSS JOIN files ON id = file_id WHERE sidecars.directory_id = {_DIRECTORY}"
        " ORDER BY precedence",
        os.fsencode(directory),
    ):
        found[os.fsdecode(path)].append(SidecarFile(os.fsdecode(name), *rest))
    return found


def replace_all(db: Database, path: str, sidecars: Sequence[SidecarFile]) -> None:
    """Gives the file these sidecars, and has it described again."""
    query = f"SELECT id FROM files WHERE path = ? AND directory_id = {_DIRECTORY}"
    file_id = value(db, query, *map(os.fsencode, (path, os.path.dirname(path))))
    db.execute("DELETE FROM sidecars WHERE file_id = ?", (file_id,))
    db.executemany(
        "INSERT INTO sidecars (file_id, directory_id, name, size, mtime_ns, precedence)"
        " SELECT id, directory_id, ?, ?, ?, ? FROM files WHERE id = ?",
        [(os.fsencode(it.name), *it[1:], place, file_id) for place, it in enumerate(sidecars)],
    )
    describe_again(db, [file_id])


def describe_again(db: Database, files: Iterable[int]) -> None:
    query = "REPLACE INTO undescribed SELECT * FROM readable_files WHERE id = ?"
    db.executemany(query, [(file_id,) for file_id in files])


def record_failures(db: Database, file_id: int, read: Mapping[SidecarFile, Trouble | None]) -> None:
    db.executemany(
        "UPDATE sidecars SET failure = ?, final = ? WHERE file_id = ? AND name = ?",
        [(*(trouble or (None, 0)), file_id, os.fsencode(it.name)) for it, trouble in read.items()],
    )
