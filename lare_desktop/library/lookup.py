"""Finding the library's record of a file that a user names."""

import os
from dataclasses import replace
from pathlib import Path

from lare_desktop.core.errors import PhotoError
from lare_desktop.core.status import PhotoInfo
from lare_desktop.store import reports
from lare_desktop.store.albums.following import albums_of
from lare_desktop.store.database import Database
from lare_desktop.store.text import text_of


def photo_at(db: Database, path: Path | str) -> PhotoInfo:
    found = _record_of(db, path)
    return replace(found, text=text_of(db, found.picture), albums=albums_of(db, found.picture))


def _record_of(db: Database, path: Path | str) -> PhotoInfo:
    typed = Path(os.path.abspath(path))
    if found := reports.photo_info(db, typed):  # without asking a drive that may hang
        return found
    from lare_desktop.library.folders import ask_drive

    for name in ask_drive(typed, lambda: _real_names(typed)):
        if found := reports.photo_info(db, name):
            return found
    raise PhotoError(f"{typed} is not in the library. `lare index FOLDER` adds a folder.")


def _real_names(path: Path) -> tuple[Path, Path]:
    return Path(os.path.realpath(path.parent), path.name), Path(os.path.realpath(path))
