"""Checking everything that indexing and searching depend on, and mending what is derived."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from lare_desktop.core.errors import LareError
from lare_desktop.core.status import Check
from lare_desktop.library.mending import mend, mend_albums
from lare_desktop.models import install
from lare_desktop.models.devices import choose_device
from lare_desktop.photos.formats.readers import check_decoders
from lare_desktop.store import database, folders, profiles, schema, search_cache
from lare_desktop.store.albums import files as album_files
from lare_desktop.store.database import Database
from lare_desktop.store.salvage import salvage
from lare_desktop.store.state import load_settings

LOW_DISK_BYTES = 200_000_000


def examine(library: Path, *, purge: bool = False) -> Iterator[Check]:
    """With `purge`, also ends the grace period of deleted photos and of former models."""
    integrity = _check("library", lambda: _integrity(library))
    yield integrity
    if integrity.passed:
        with database.explained(library), closing(database.connect(library)) as db:
            settings = load_settings(db)
            yield _check("disk", lambda: _free_space(library))
            yield _check("folders", lambda: _folders(db))
            yield _check("model", lambda: _model(settings.model))
            yield _check("device", lambda: choose_device(settings.device))
            yield _check("checksums", lambda: _checksums(db, library))
            yield _check("albums", lambda: _albums(db, library))
            if purge:
                yield _check("purge", lambda: _purge(db, library))
            yield _check("caches", lambda: _rebuild(db, library))
    yield _check("decoders", check_decoders)


def salvage_into(damaged: Path, new: Path) -> None:
    salvage(damaged, new)
    with database.explained(new), closing(database.connect(new)) as db:
        album_files.copy_all(damaged, new)
        for step in (mend, mend_albums):
            with suppress(LareError):  # such as a missing model; a later `lare doctor` says so
                step(db, new)


def _check(subject: str, run: Callable[[], str]) -> Check:
    try:
        return Check(subject, True, run())
    except LareError as error:
        return Check(subject, False, str(error))


def _integrity(library: Path) -> str:
    with closing(database.connect(library)) as db:
        database.check_integrity(db, library)
    return f"whole, format {schema.FORMAT}"


def _checksums(db: Database, library: Path) -> str:
    with database.explained(library):
        garbled = mend(db, library)
    if garbled:
        counts = ", ".join(f"{kind} ({count:,})" for kind, count in garbled.items())
        raise LareError(f"Garbled, and now mended or queued: {counts}. Run `lare index`.")
    return "vectors, findings and thumbnails are as they were written"


def _free_space(library: Path) -> str:
    free = shutil.disk_usage(library).free
    if free < LOW_DISK_BYTES:
        raise LareError(f"Only {free / 1e6:.0f} MB are free. Each photo takes about 0.05 MB.")
    return f"{free / 1e9:.1f} GB free"


def _folders(db: Database) -> str:
    watched = folders.list_folders(db)
    return f"{len(watched)} watched, {sum(not folder.online for folder in watched)} offline"


def _model(model: str) -> str:
    install.verify(model)
    return f"{model} is complete"


def _albums(db: Database, library: Path) -> str:
    with database.explained(library):
        backup = mend_albums(db, library)
    if backup:
        raise LareError(f"The albums could not be read, and are restored from {backup}.")
    return "whole"


def _purge(db: Database, library: Path) -> str:
    from lare_desktop.library.purge import purge

    offline = purge(db, library)
    kept = f"; offline photos ({offline:,}) are kept" if offline else ""
    return f"deleted photos and former models are forgotten{kept}"


def _rebuild(db: Database, library: Path) -> str:
    with database.explained(library):
        if active := profiles.active_profile(db):
            search_cache.drop_cache(library, active.id)
            search_cache.update_cache(db, library, active)
    return "rebuilt"
