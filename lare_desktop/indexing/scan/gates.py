"""Keeping apart the drives that take turns at one path.

A gate is a directory at which a drive may come and go: a watched folder, a mount point or a link.
When another directory stands there, the rows of the one before are shelved until it returns.
"""

import logging
import os
from dataclasses import replace

from lare_desktop.indexing.scan.identity import identity_of
from lare_desktop.indexing.scan.recognition import recognise
from lare_desktop.store import shelves, tree
from lare_desktop.store.database import Database, transaction
from lare_desktop.store.records import Directory

log = logging.getLogger(__name__)


class Swapped(Exception):
    """Another directory, or none, now stands at the gate."""

    def __init__(self, gate: Directory) -> None:
        self.gate = gate


class Gates:
    """Good for one round of scanning."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._paths = set(tree.gates(db))
        self._admitted: set[str] = set()

    def __contains__(self, directory: Directory) -> bool:
        return directory.kind != "plain" or directory.path in self._paths

    def above(self, path: str) -> str | None:
        """The nearest gate, which may be `path` itself."""
        while path not in self._paths:
            if path == os.path.dirname(path):
                return None
            path = os.path.dirname(path)
        return path

    def admit(self, found: Directory) -> bool:
        """Leaves off the shelf only the rows of what was found. True if that moved any."""
        known = shelves.directories_at(self._db, found)
        same = recognise(self._db, found, known)
        self._paths.add(found.path)
        self._admitted.add(found.path)
        present = next((it for it in known if not it.shelf), None)
        if same is present:
            return False
        log.info("Another directory now stands at %s", found.path)
        with transaction(self._db):
            if present:
                shelves.shelve(self._db, present)
            if same:
                shelves.restore(self._db, same)
        return True

    def confirm(self, path: str) -> None:
        """Raises Swapped unless what was just seen at `path` is on the drive that we think."""
        above = self.above(path)
        known = tree.find_directory(self._db, above) if above else None
        if known is None:
            return
        if not known.identity.agrees_with(identity_of(known.path)):
            raise Swapped(known)
        if known.path not in self._admitted:  # two drives can have the same numbers
            found = replace(known, identity=known.identity._replace(volume=""))
            if not recognise(self._db, found, [known]):
                raise Swapped(known)
            self._admitted.add(known.path)
