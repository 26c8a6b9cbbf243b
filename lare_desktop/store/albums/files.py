"""The albums' file and its backups. Whoever writes holds the lock."""

import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from datetime import date
from pathlib import Path

from filelock import FileLock

from lare_desktop.store.albums.document import Document, from_json
from lare_desktop.store.database import GarbledError

DAILY_BACKUPS = 5  # days with changes: a mistake is seldom noticed later than that
_CURRENT, _PREVIOUS, _DAILY = "albums.json", "before-last-change.json", "backup-*.json"
_DAMAGED, _UNFINISHED = "damaged.json", "unfinished.json"


def albums_folder(library: Path) -> Path:
    return library / "albums"


def albums_lock(library: Path) -> AbstractContextManager[object]:
    return FileLock(library / "albums.lock", mode=0o600)


def read(library: Path) -> Document:
    try:
        return from_json((albums_folder(library) / _CURRENT).read_bytes())
    except (FileNotFoundError, ValueError) as error:
        if isinstance(error, FileNotFoundError) and not _backups(library):
            return Document()
        raise GarbledError("albums that cannot be read") from error


def write(library: Path, document: Document, before: Document | None = None) -> None:
    """`before` is what a change by the user replaces."""
    folder = albums_folder(library)
    folder.mkdir(mode=0o700, exist_ok=True)
    if before:
        _write(folder / _PREVIOUS, before.to_json())
    text = document.to_json()
    _write(folder / _CURRENT, text)
    _write(folder / _DAILY.replace("*", date.today().isoformat()), text)
    for old in sorted(folder.glob(_DAILY))[:-DAILY_BACKUPS]:
        old.unlink()


def restore(library: Path) -> Path | None:
    """Puts back the newest backup that can be read, and returns it. The damaged file is kept."""
    current = albums_folder(library) / _CURRENT
    for backup in _backups(library):
        with suppress(ValueError):
            text = from_json(backup.read_bytes()).to_json()
            with suppress(FileNotFoundError):
                current.replace(current.with_name(_DAMAGED))
            _write(current, text)
            return backup
    return None


def rewrite_all(library: Path, change: Callable[[Document], Document]) -> None:
    """Changes the albums and every backup. What cannot be read, and so not changed, is removed."""
    folder = albums_folder(library)
    if (folder / _CURRENT).exists():
        _write(folder / _CURRENT, change(read(library)).to_json())
    for backup in _backups(library):
        try:
            document = from_json(backup.read_bytes())
        except ValueError:
            backup.unlink()
        else:
            _write(backup, change(document).to_json())
    for name in (_DAMAGED, _UNFINISHED):
        (folder / name).unlink(missing_ok=True)


def copy_all(library: Path, to: Path) -> None:
    """For a salvage. Albums that are there already stay."""
    for file in (*albums_folder(library).glob(_CURRENT), *_backups(library)):
        albums_folder(to).mkdir(mode=0o700, exist_ok=True)
        if not (albums_folder(to) / file.name).exists():
            _write(albums_folder(to) / file.name, file.read_bytes().decode(errors="replace"))


def _backups(library: Path) -> list[Path]:
    """Newest first. The last day's is the same as the albums themselves."""
    folder = albums_folder(library)
    daily = sorted(folder.glob(_DAILY), reverse=True)
    return [*daily[:1], *folder.glob(_PREVIOUS), *daily[1:]]


def _write(file: Path, text: str) -> None:
    """Whole or not at all, and on the disk when it returns."""
    unfinished = file.with_name(_UNFINISHED)
    unfinished.touch(mode=0o600)
    with unfinished.open("wb") as opened:
        opened.write(text.encode())
        opened.flush()
        _sync(opened.fileno())
    unfinished.replace(file)
    if sys.platform != "win32":  # which cannot open a folder
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # where fsync stops at the drive's own cache
        import fcntl

        fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    else:
        os.fsync(descriptor)
