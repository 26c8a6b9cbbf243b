"""Turning the folders that users name into watched folders."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from lare_desktop.core.errors import UsageError
from lare_desktop.indexing.scan import drives
from lare_desktop.indexing.scan.identity import sight, volume_of
from lare_desktop.indexing.scan.recognition import has_moved_to
from lare_desktop.store import folders, relocation, shelves, tree
from lare_desktop.store.database import Database
from lare_desktop.store.paths import is_within
from lare_desktop.store.records import Directory, Folder

_T = TypeVar("_T")


def ask_drive(path: Path | str, look: Callable[[], _T]) -> _T:
    """Runs `look`, which examines a path that the user has named, on a drive that may hang."""
    typed = os.path.abspath(path)
    try:
        return drives.ask(typed, look)
    except drives.Hung:
        raise UsageError(f"{typed} does not answer. Check its drive, and try again.") from None


def existing_folder(path: Path | str) -> str:
    """The folder's real path, so that two links to it are one folder."""

    def look() -> str:
        if not os.path.isdir(path):
            problem = "is not a folder" if os.path.exists(path) else "does not exist"
            raise UsageError(f"{os.path.abspath(path)} {problem}.")
        return os.path.realpath(path)

    return ask_drive(path, look)


def watched_name(db: Database, path: Path | str) -> str:
    """The name under which the library knows this folder, which may be offline."""
    typed = os.path.abspath(path)
    names = [folder.path for folder in folders.list_folders(db)]
    if typed in names:  # without asking a drive that may hang
        return typed

    def look() -> str:
        real = os.path.realpath(path)
        # Where names ignore case, only the file system can say that two are the same.
        twins = (it for it in names if it.casefold() == real.casefold() and _same(it, real))
        return next(twins, real)

    return ask_drive(path, look)


def add_folder(db: Database, path: Path | str) -> Path | None:
    """Watches a folder. If a watched one has moved there, returns the path that it replaces."""
    new = watched_name(db, existing_folder(path))
    watched = folders.list_folders(db)
    if folders.nearest_folder(watched, new) is None:
        for old in watched:
            moved = None if is_within(old.path, new) else _drive_now_at(db, old, new)
            if moved is None or _drive_now_at(db, old, old.path) == moved:  # mounted twice
                continue
            if any(it != moved and tree.holds_files(db, it) for it in _drives_of(db, old)):
                relocation.relocate_drive(db, moved, new)
                return None
            relocation.relocate_folder(db, old.path, new, is_copy=False)
            return Path(old.path)
    folders.add_folder(db, new)
    return None


def relocate_folder(db: Database, old: Path | str, new: Path | str) -> None:
    folder, place = folders.watched_folder(db, watched_name(db, old)), existing_folder(new)
    is_copy = _drive_now_at(db, folder, place) is None
    relocation.relocate_folder(db, folder.path, place, is_copy=is_copy)


def _drives_of(db: Database, folder: Folder) -> list[Directory]:
    return shelves.directories_at(db, Directory(folder.path, folder.id))


def _drive_now_at(db: Database, folder: Folder, path: str) -> Directory | None:
    """Of the directories that have stood at the folder's path, the one that is now at `path`."""

    def look() -> Directory:
        return Directory(path, 0, identity=sight(path).identity._replace(volume=volume_of(path)))

    try:
        found = drives.ask(path, look)
        return next((it for it in _drives_of(db, folder) if has_moved_to(db, it, found)), None)
    except OSError:
        return None


def _same(one: str, other: str) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:
        return False
