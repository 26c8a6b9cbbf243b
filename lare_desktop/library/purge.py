"""Leaving nothing of a deleted photo, or of a changed one's past, in any file of ours."""

import os
import shutil
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path

from lare_desktop.core.errors import LareError
from lare_desktop.core.logs import erase_logs
from lare_desktop.core.window_copies import remove_window_copies
from lare_desktop.indexing.scan import drives
from lare_desktop.indexing.scan.scanner import Scanner
from lare_desktop.indexing.work.commits import commit_outcomes
from lare_desktop.indexing.work.examiner import Examiner
from lare_desktop.indexing.work.messages import Setup
from lare_desktop.indexing.work.reading import read_file
from lare_desktop.store import database, purging, search_cache, tree
from lare_desktop.store.albums import files as album_files
from lare_desktop.store.albums.document import Document, Item
from lare_desktop.store.albums.following import awaits_reading, follow, locate
from lare_desktop.store.database import Database
from lare_desktop.store.state import load_settings


def purge(db: Database, library: Path) -> int:
    """Needs no indexer and no model. Returns the number of offline photos, which all stay."""
    try:
        with database.explained(library):
            Scanner(db, library).scan_all()
            _follow_albums(db, library)
            unreadable = _read_changed_files(db, library)
            _follow_albums(db, library)
            purging.forget(db)
            _erase_other_files(library)
            purging.scrub(db, library)
            with album_files.albums_lock(library):
                album_files.rewrite_all(library, partial(_without_deleted, db))
            if unreadable:
                raise LareError(unreadable[0])
            return purging.count_offline(db)
    except LareError as error:
        raise LareError(f"Not everything is erased. {error}") from error


def _follow_albums(db: Database, library: Path) -> None:
    with suppress(database.GarbledError):  # it is raised again once the rest is erased
        follow(db, library)


def _read_changed_files(db: Database, library: Path) -> list[str]:
    """As the indexer would, with no analyser. Returns a complaint of each that stays in doubt."""
    setup = Setup(library, 0, load_settings(db), ())
    examiner = Examiner(setup, send=lambda message: None, read=read_file)
    complaints = []
    for due in (purging.files_in_doubt, purging.stale_descriptions):
        for job in due(db):
            outcome = examiner.examine(db, job, on_drive=nullcontext)
            commit_outcomes(db, [], [outcome], [])
            if (failure := outcome.failure) and not failure.final and job.content_id:
                complaints.append(f"{job.path} has changed, and is not read: {failure.reason}.")
    return complaints


def _erase_other_files(library: Path) -> None:
    remove_window_copies(library)
    with search_cache.cache_lock(library):
        for entry in (library / "cache").glob("*"):
            with suppress(FileNotFoundError):
                shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    erase_logs(library)


def _without_deleted(db: Database, document: Document) -> Document:
    def kept(items: list[Item]) -> list[Item]:
        located = (locate(db, it) for it in items)
        return [it.item for it in located if it.picture or not _is_deleted(db, it.item.path)]

    return Document({name: kept(it) for name, it in document.albums.items()}, document.searches)


def _is_deleted(db: Database, path: str) -> bool:
    """Of an album's photo that no file of the library shows. In doubt, it is not."""
    if purging.has_online_file(db, path):  # another photo has its name
        return not awaits_reading(db, path)
    for above in map(str, Path(path).parents):
        if directory := tree.find_directory(db, above):
            return directory.online and drives.ask_or(False, _is_absent, path)
    # Outside the watched folders, only its neighbours show that its drive is there.
    return drives.ask_or(False, _has_left_its_neighbours, path)


def _is_absent(path: str) -> bool:
    try:
        os.stat(path)
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _has_left_its_neighbours(path: str) -> bool:
    with suppress(OSError):
        return bool(os.listdir(os.path.dirname(path))) and _is_absent(path)
    return False
