"""Noticing that a photo's sidecars have come, gone or changed."""

import itertools
import os

from lare_desktop.indexing.scan.listing import DirectoryListing, stamp_of
from lare_desktop.photos.tags.sidecar_names import sidecars_of
from lare_desktop.store import sidecars
from lare_desktop.store.database import Database, transaction
from lare_desktop.store.records import SidecarFile

_FILES_PER_TRANSACTION = 250  # few enough that storing an encoded photo never waits long


def record_sidecars(db: Database, directory: str, listing: DirectoryListing) -> None:
    """Call it once the directory's photos are recorded."""
    known, found = sidecars.in_directory(db, directory), _paired(directory, listing)
    changed = (
        path for path in known.keys() | found.keys()
        if path in listing.photos and known.get(path) != found.get(path)
    )  # fmt: skip
    while batch := list(itertools.islice(changed, _FILES_PER_TRANSACTION)):
        with transaction(db):
            for path in batch:
                sidecars.replace_all(db, path, found.get(path, ()))


def _paired(directory: str, listing: DirectoryListing) -> dict[str, list[SidecarFile]]:
    if not listing.sidecars:
        return {}
    names = [*listing.sidecars, *(entry.name for entry in listing.photos.values())]
    return {
        os.path.join(directory, photo): [
            SidecarFile(name, *stamp_of(listing.sidecars[name].stat())[:2]) for name in own
        ]
        for photo, own in sidecars_of(names).items()
    }
