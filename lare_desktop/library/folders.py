"""Turning the folders that users name into watched folders."""

import os
from pathlib import Path

from lare_desktop.core.errors import UsageError
from lare_desktop.indexing.scan.listing import identity_of, is_bare, stamp_of
from lare_desktop.store import folders, tree
from lare_desktop.store.database import Database
from lare_desktop.store.paths import is_within
from lare_desktop.store.records import Folder


def existing_folder(path: Path | str) -> str:
    """The folder's real path, so that two links to it are one folder."""
    if not os.path.isdir(path):
        problem = "is not a folder" if os.path.exists(path) else "does not exist"
        raise UsageError(f"{os.path.abspath(path)} {problem}.")
    return os.path.realpath(path)


def watched_name(db: Database, path: Path | str) -> str:
    """The name under which the library knows this folder, which may be offline."""
    typed = os.path.abspath(path)
    names = [folder.path for folder in folders.list_folders(db)]
    if typed in names:  # without asking a drive that may hang
        return typed
    real = os.path.realpath(path)
    # Where names ignore case, only the file system can say that two are the same.
    twins = (name for name in names if name.casefold() == real.casefold() and _same(name, real))
    return next(twins, real)


def add_folder(db: Database, path: Path | str) -> None:
    """Watches a folder. One that is a missing folder under a new name takes that one's place."""
    new = watched_name(db, existing_folder(path))
    watched = folders.list_folders(db)
    if folders.nearest_folder(watched, new) is None:
        for old in watched:
            if not is_within(old.path, new) and _is_away(db, old) and _holds_all_of(db, old, new):
                folders.relocate_folder(db, old.path, new)
                return
    folders.add_folder(db, new)


def _is_away(db: Database, folder: Folder) -> bool:
    """Missing or a bare mount point, as opposed to emptied."""
    known = tree.find_directory(db, folder.path)
    return known is not None and known.identity != identity_of(folder.path) and is_bare(folder.path)


def _holds_all_of(db: Database, old: Folder, new: str) -> bool:
    matched = False
    for path, stamp in folders.stamps_in(db, old):
        try:
            matched = stamp_of(os.stat(os.path.join(new, os.path.relpath(path, old.path)))) == stamp
        except OSError:
            matched = False
        if not matched:
            break
    return matched


def _same(one: str, other: str) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:
        return False
