"""Making the library's list of files agree with the disk. A scan is the truth."""

import logging
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lare_desktop.core.status import Skipped
from lare_desktop.indexing.scan import drives
from lare_desktop.indexing.scan.changes import DirectoryChanges, FilesChanged, record_changes
from lare_desktop.indexing.scan.exclusions import Exclusions
from lare_desktop.indexing.scan.links import Claims, real_path
from lare_desktop.indexing.scan.listing import (
    DirectoryListing,
    identity_in,
    identity_of,
    inode_of,
    is_bare,
    list_directory,
    stamp_of,
)
from lare_desktop.store import failures, folders, tree
from lare_desktop.store.database import Database, transaction
from lare_desktop.store.paths import nearest_above
from lare_desktop.store.records import Directory, FoundFile
from lare_desktop.store.state import load_settings

log = logging.getLogger(__name__)

_MOST_HUNG_ENTRIES = 3
_Children = dict[str, tuple[Directory, str]]  # those that a walk enters, each with its real path


class Scanner:
    """Reads no file and loads no model: it only queues what has to be read."""

    def __init__(
        self,
        db: Database,
        library: Path,
        report: Callable[[FilesChanged], object] = lambda changed: None,
        wait_while_paused: Callable[[], object] = lambda: None,
    ) -> None:
        self._db = db
        self._library = library
        self._report = report
        self._wait_while_paused = wait_while_paused
        self._roots: dict[str, Directory] = {}
        self._drives: list[str] = []
        self._claims = Claims(library, ())
        self._exclusions = Exclusions(())

    def scan_all(self) -> None:
        self._roots = {
            folder.path: Directory(folder.path, folder.id)
            for folder in folders.list_folders(self._db)
        }
        self._drives = tree.drives(self._db)
        self._claims = Claims(self._library, self._roots)
        self._exclusions = Exclusions(load_settings(self._db).exclusions)
        failures.retry(self._db)

        # Missing folders first, so that their files can be recognised in a folder just added.
        def urgency(root: Directory) -> tuple[bool, bool]:
            return not is_bare(root.path), tree.find_directory(self._db, root.path) is not None

        for root in sorted(self._roots.values(), key=urgency):
            self._walk(root, deep=True)

    def scan(self, directories: Iterable[str], *, deep: bool = False) -> None:
        """Scans these directories, and below them what is new or, if `deep`, everything."""
        for path in sorted(set(directories)):  # parents first: they know which names are gone
            if nearest := self._nearest_known(path):
                self._walk(nearest, deep=deep)

    def _nearest_known(self, path: str) -> Directory | None:
        for step in map(str, (Path(path), *Path(path).parents)):
            if found := self._roots.get(step) or tree.find_directory(self._db, step):
                return found
        return None

    def _walk(self, top: Directory, *, deep: bool) -> None:
        waiting = [(top, real_path(top.path), deep)]
        rechecked = set()
        while waiting:
            self._wait_while_paused()
            directory, real, deep = waiting.pop()
            try:
                waiting += reversed(self._visit(directory, real, deep))
            except OSError as error:
                self._set_offline(directory, error.strerror or str(error))
                # Only the parent can say whether it was deleted, or the whole drive has gone.
                above = os.path.dirname(directory.path)
                if directory.path not in self._roots and above not in rechecked:
                    rechecked.add(above)
                    if parent := self._nearest_known(above):
                        waiting.append((parent, real_path(parent.path), False))

    def _visit(
        self, directory: Directory, real: str, deep: bool
    ) -> list[tuple[Directory, str, bool]]:
        """Records what has changed in one directory, and returns the ones to visit next."""
        path = directory.path
        found, listing, children = self._look(directory, real)
        known = tree.find_directory(self._db, path)
        known_files = tree.files_in(self._db, path)
        known_children = tree.subdirectories(self._db, found)
        if known and self._is_stand_in(known, found, listing, (*known_files, *known_children)):
            raise OSError("another directory stands in its place")

        changes = DirectoryChanges(found)
        self._compare_files(listing, known_files, changes)
        for child in known_children.values():
            if child.path in children or child.path in self._roots:
                continue
            if child.path in listing.unreachable or _was_unmounted(child):
                self._set_offline(child, "its drive is missing")
            else:
                changes.removed_directories.append(child)
        if found != known or changes:
            record_changes(self._db, changes, self._report)

        deep = deep or known is None or known.identity != found.identity
        return [
            (child, real_child, deep)
            for child, real_child in children.values()
            if deep or not _is_as_last_seen(known_children.get(child.path))
        ]

    def _look(
        self, directory: Directory, real: str
    ) -> tuple[Directory, DirectoryListing, _Children]:
        """All that a visit asks of the drive."""
        path = directory.path

        def look() -> tuple[Directory, DirectoryListing, _Children]:
            info = os.stat(path)
            identity, listing = identity_in(info), list_directory(path, self._exclusions)
            drives.examining(path)
            if identity != identity_in(os.stat(path)):
                raise OSError("it changed while it was being read")
            found = replace(directory, identity=identity, online=True, skipped=_skip(listing))
            if found.kind != "link":
                is_mount = info.st_dev != os.stat(os.path.dirname(path)).st_dev
                found = replace(found, kind="mount" if is_mount else "plain")
            return found, listing, self._children(found, real, listing)

        drive = nearest_above(path, self._drives)
        for _ in range(_MOST_HUNG_ENTRIES):
            with suppress(drives.Hung):  # the next look passes over an entry that hung
                return drives.ask(path, look, drive)
        return drives.ask(path, look, drive)

    def _is_stand_in(
        self,
        known: Directory,
        found: Directory,
        listing: DirectoryListing,
        known_paths: Iterable[str],
    ) -> bool:
        """True for a bare mount point, which must not pass for a folder that was emptied."""
        if found.identity == known.identity:
            return False
        if listing.is_empty:
            suspect = known.kind != "plain" or known.path in self._roots
        else:  # programs leave stray files in a mount point while its drive is away
            suspect = (known.kind, found.kind) == ("mount", "plain") and not any(
                path in listing.photos or path in listing.directories for path in known_paths
            )
        return suspect and tree.holds_files(self._db, known)

    def _compare_files(
        self,
        listing: DirectoryListing,
        known: dict[str, tuple[int, int, int]],
        changes: DirectoryChanges,
    ) -> None:
        unseen = dict(known)
        for path, entry in listing.photos.items():
            if entry.is_symlink() and not self._claims.admit_file_link(path):
                continue
            before, info = unseen.pop(path, None), entry.stat()
            if before == (info.st_size, info.st_mtime_ns, True):
                continue
            stamp = stamp_of(info)
            if before is None or before[:2] != stamp:
                changes.changed.append(FoundFile(path, stamp, inode_of(entry)))
            elif not before[2]:
                changes.returned.append(path)
        for path, (_, _, online) in unseen.items():
            if path not in listing.placeholders and path not in listing.unreachable:
                changes.removed.append(path)
            elif online:
                changes.out_of_reach.append(path)

    def _children(
        self, parent: Directory, real_parent: str, listing: DirectoryListing
    ) -> _Children:
        children = {}
        for path, entry in sorted(listing.directories.items()):
            drives.examining(parent.path)
            plain = os.path.join(real_parent, entry.name)
            # Windows does not count a junction as a link.
            real = os.path.realpath(path) if entry.is_symlink() or os.name == "nt" else plain
            if path not in self._roots and self._claims.admit_directory(path, real, real_parent):
                child = Directory(path, parent.folder_id, "plain" if real == plain else "link")
                children[path] = child, real
        return children

    def _set_offline(self, directory: Directory, reason: str) -> None:
        known = tree.find_directory(self._db, directory.path)
        if known is None or known.online:
            log.info("%s is offline: %s", directory.path, reason)
        with transaction(self._db):
            tree.set_offline(self._db, directory)


def _skip(listing: DirectoryListing) -> Skipped:
    others = listing.others + len(listing.unreachable)
    return Skipped(listing.videos, others, len(listing.placeholders))


def _was_unmounted(known: Directory) -> bool:
    return known.kind == "mount" and not drives.ask_or(False, os.path.lexists, known.path)


def _is_as_last_seen(known: Directory | None) -> bool:
    return known is not None and known.online and known.identity == identity_of(known.path)
