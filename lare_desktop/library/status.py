"""Putting together the status of a library."""

from pathlib import Path

from lare_desktop.core.status import Status
from lare_desktop.indexing.analysers import Analysers
from lare_desktop.library.analysers import waiting
from lare_desktop.store import folders, profiles, reports
from lare_desktop.store.database import Database, snapshot
from lare_desktop.store.failures import list_failures
from lare_desktop.store.search_cache import cache_bytes
from lare_desktop.store.state import load_settings


def library_status(db: Database, library: Path, analysers: Analysers) -> Status:
    with snapshot(db):
        counts, settings = reports.count_files(db), load_settings(db)
        answering = chosen = settings.model, settings.method
        if counts.indexed and (active := profiles.active_profile(db)):
            answering = active.profile.model, active.profile.method
        return Status(
            files=counts.files,
            indexed=counts.indexed,
            pending=counts.files - counts.indexed - counts.failed,
            failed=counts.failed,
            offline=counts.offline,
            unrefined=counts.unrefined,
            vector_bytes=reports.stored_vector_bytes(db) + cache_bytes(library),
            model=answering[0],
            method=answering[1],
            switching_to=None if chosen == answering else chosen,
            folders=folders.folder_statuses(db),
            failures=list_failures(db),
            skipped=reports.skipped(db),
            waiting=waiting(db, analysers),
        )
