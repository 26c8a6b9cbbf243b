"""Noticing that drives come and go, which raises no file events."""

import os

import psutil

from lare_desktop.indexing.scan.identity import identity_of
from lare_desktop.store import folders, tree
from lare_desktop.store.database import Database
from lare_desktop.store.records import Identity


class Mounts:
    def __init__(self) -> None:
        self._gates: dict[str, Identity | None] = {}
        self._table = _mount_table()

    def changed(self, db: Database) -> list[str]:
        """The watched places at which something else stands than at the last call."""
        gates, self._gates = self._gates, {path: identity_of(path) for path in tree.gates(db)}
        table, self._table = self._table, _mount_table()
        watched = folders.list_folders(db)
        mounted = (it for it in table ^ self._table if folders.nearest_folder(watched, it))
        return [
            *(path for path, now in self._gates.items() if gates.get(path, now) != now),
            *(it for it in mounted if tree.find_directory(db, it)),  # else its parent has an event
        ]


def _mount_table() -> set[str]:
    if os.name == "nt":  # there, listing them asks every drive, and one may hang
        return set()
    return {it.mountpoint for it in psutil.disk_partitions(all=True)}
