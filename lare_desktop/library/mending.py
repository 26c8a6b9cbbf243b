"""Finding what is garbled and can be made again, and queueing that."""

from pathlib import Path

from lare_desktop.core.errors import LibraryError
from lare_desktop.models.profiles import new_profile
from lare_desktop.store import findings, profiles, search_cache, tasks, thumbnails, vectors
from lare_desktop.store.albums import files
from lare_desktop.store.albums.following import follow
from lare_desktop.store.database import Database, GarbledError


def mend(db: Database, library: Path) -> dict[str, int]:
    """How many of each kind were garbled."""
    garbled = {
        "vectors": vectors.discard_garbled_vectors(db),
        "findings": findings.discard_garbled_findings(db),
        "thumbnails": thumbnails.discard_garbled_thumbnails(db),
    }
    tasks.replan(db)
    garbled["model records"] = _mend_profiles(db, library)
    return {kind: count for kind, count in garbled.items() if count}


def mend_albums(db: Database, library: Path) -> Path | None:
    """The backup that they were restored from, if they had to be."""
    backup = None
    with files.albums_lock(library):
        try:
            files.read(library)
        except GarbledError as error:
            backup = files.restore(library)
            if backup is None:
                raise LibraryError(
                    f"Neither the albums in {files.albums_folder(library)} nor their backups can "
                    "be read. Mend albums.json in an editor, or move that folder away."
                ) from error
    follow(db, library)
    return backup


def _mend_profiles(db: Database, library: Path) -> int:
    """The installed model gives a profile again. ModelError while that is missing."""
    garbled = profiles.garbled_profiles(db)
    in_use = profiles.active_profile_id(db), profiles.target_profile_id(db)
    for stored in garbled:
        model, method = stored.profile.model, stored.profile.method
        if stored.id not in in_use or not profiles.restore_profile(db, new_profile(model, method)):
            profiles.drop_profile(db, stored.id)  # its vectors mean nothing without it
            search_cache.drop_cache(library, stored.id)
    return len(garbled)
