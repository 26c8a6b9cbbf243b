"""Writing what scans found into the library, and recognising files that have only moved."""

import os
from collections.abc import Callable, Collection
from pathlib import PurePath

from lare_desktop.indexing.scan.changes import DirectoryChanges, FilesChanged
from lare_desktop.indexing.scan.exclusions import Exclusions
from lare_desktop.indexing.scan.recognition import is_precise, is_very_file
from lare_desktop.store import folders, photos, shelves, tree
from lare_desktop.store.database import Database, transaction
from lare_desktop.store.paths import is_within
from lare_desktop.store.records import FoundFile

_FILES_PER_TRANSACTION = 250  # few enough that storing an encoded photo never waits long


class Recorder:
    """Holds removals back until `finish`, so that what has moved never leaves the results."""

    def __init__(self, db: Database, report: Callable[[FilesChanged], object]) -> None:
        self._db = db
        self._report = report
        self._held: dict[str, DirectoryChanges] = {}  # by directory, with their removals only
        self._has_recorded = False

    def record(self, changes: DirectoryChanges) -> None:
        db, directory = self._db, changes.directory
        self._has_recorded = True
        newest_first = sorted(changes.changed, key=lambda file: -file.stamp.mtime_ns)
        for start in range(0, max(len(newest_first), 1), _FILES_PER_TRANSACTION):
            moves = FilesChanged()
            with transaction(db):
                owner = folders.nearest_folder(folders.list_folders(db), directory.path)
                if owner is None or owner.id != directory.folder_id:
                    return  # the user has changed the folders, and another scan will follow
                directory_id = tree.save_directory(db, directory)
                if start == 0:
                    self._record_all_but_arrivals(changes, directory_id)
                for file in newest_first[start : start + _FILES_PER_TRANSACTION]:
                    self._record_arrival(directory.folder_id, directory_id, file, moves)
            self._report(moves)

    def reconsider(self, directory: str, *, below_too: bool) -> None:
        """Drops the removals that are held for a directory, which is being looked at again."""
        self._held.pop(directory, None)
        if below_too:
            self._held = {
                it: held for it, held in self._held.items() if not is_within(it, directory)
            }

    def is_leaving(self, path: str) -> bool:
        if not self._held:
            return False
        for step in (PurePath(path), *PurePath(path).parents):
            held = self._held.get(str(step.parent))
            if held and (str(step) in held.removed or str(step) in held.removed_directories):
                return True
        return False

    def finish(self) -> None:
        for held in self._held.values():
            moves = FilesChanged()
            with transaction(self._db):
                for path in held.removed:
                    moves.left += tree.remove_file(self._db, path)
                for directory in held.removed_directories.values():
                    moves.left += tree.remove_directory(self._db, directory)
            self._report(moves)
        if self._has_recorded:
            with transaction(self._db):
                shelves.drop_empty(self._db)
        self._held, self._has_recorded = {}, False

    def remove_excluded(self, exclusions: Exclusions, roots: Collection[str]) -> None:
        """Of what is offline, which no listing will leave out."""
        db, moves = self._db, FilesChanged()
        offline = [it for it in tree.directories(db, "NOT online") if it.path not in roots]
        directories = [it for it in offline if exclusions.match(it.path)]
        files = [file_id for file_id, path in tree.offline_files(db) if exclusions.match(path)]
        if directories or files:
            with transaction(db):
                for directory in directories:
                    moves.left += tree.remove_directory(db, directory)
                for file_id in files:
                    moves.left += tree.remove_file_by_id(db, file_id)
            self._report(moves)

    def _record_all_but_arrivals(self, changes: DirectoryChanges, directory_id: int) -> None:
        tree.note_unchanged(self._db, directory_id, changes.unchanged)
        tree.set_out_of_reach(self._db, directory_id, changes.out_of_reach)
        for path in changes.replaced:
            tree.remember_file(self._db, path)
        for mount in changes.unmounted:
            shelves.shelve(self._db, mount)
        if changes.removed or changes.removed_directories:
            self._held[changes.directory.path] = DirectoryChanges(
                changes.directory,
                removed=changes.removed,
                removed_directories=changes.removed_directories,
            )

    def _record_arrival(
        self, folder_id: int, directory_id: int, file: FoundFile, moves: FilesChanged
    ) -> None:
        names = tree.earlier_names(self._db, file) if file.inode else []
        file_id = tree.save_file(self._db, folder_id, directory_id, file)
        names = [it for it in names if it.file_id != file_id and _is_likely(it.file, file)]
        if not names:
            return
        name = max(names, key=lambda it: _is_certain(it.file, file))
        photos.link_file(self._db, file_id, file.stamp, name.content)
        moves.arrived.append(name.content)
        if not _is_certain(name.file, file):  # it shows that picture until its hash is known
            tree.mark_unread(self._db, file_id)
        if name.file_id and self._has_left(name, file):
            moves.left += tree.remove_file_by_id(self._db, name.file_id)

    def _has_left(self, name: tree.EarlierName, file: FoundFile) -> bool:
        if name.online:
            return self.is_leaving(name.file.path)
        # Its folder was renamed, or mounted elsewhere. A backup must not take its place.
        return is_very_file(name.file, file) and not file.has_other_names


def _is_likely(earlier: FoundFile, file: FoundFile) -> bool:
    """Inodes are reused, and a burst of equal-sized files can share a coarse mtime."""
    is_namesake = os.path.basename(earlier.path) == os.path.basename(file.path)
    return is_namesake or is_precise(file.stamp.mtime_ns) or is_very_file(earlier, file)


def _is_certain(earlier: FoundFile, file: FoundFile) -> bool:
    """Renaming a file sets its change time, and so would hide an edit that kept its mtime."""
    return earlier.stamp.ctime_ns in (0, file.stamp.ctime_ns)
