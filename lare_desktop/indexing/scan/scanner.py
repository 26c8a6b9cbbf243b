"""Making the library's list of files agree with the disk. A scan is the truth."""

import logging
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from lare_desktop.core.status import Skipped
from lare_desktop.indexing.scan import drives
from lare_desktop.indexing.scan.changes import DirectoryChanges, FilesChanged, compare_files
from lare_desktop.indexing.scan.exclusions import Exclusions
from lare_desktop.indexing.scan.gates import Gates, Swapped
from lare_desktop.indexing.scan.identity import identity_of, sight, volume_of
from lare_desktop.indexing.scan.links import Claims, real_path
from lare_desktop.indexing.scan.listing import DirectoryListing, list_directory
from lare_desktop.indexing.scan.recording import Recorder
from lare_desktop.indexing.scan.sidecars import record_sidecars
from lare_desktop.store import failures, folders, tree
from lare_desktop.store.database import Database, transaction
from lare_desktop.store.paths import is_within
from lare_desktop.store.records import Directory, Identity
from lare_desktop.store.state import load_settings

log = logging.getLogger(__name__)

_MOST_HUNG_ENTRIES = 3  # each costs the whole patience; with more, the directory itself is blamed
_MOST_SWAPS = 3  # in one walk; a drive that keeps changing is left to the next scan
_Children = dict[str, tuple[Directory, str]]  # those that a walk enters, each with its real path
_Step = tuple[Directory, str, bool]  # a directory, its real path, and whether to see all below it


class Scanner:
    """Reads no file and loads no model: it only queues what has to be read."""

    def __init__(
        self,
        db: Database,
        library: Path,
        report: Callable[[FilesChanged], object] = lambda changed: None,
        wait_while_paused: Callable[[], object] = lambda: None,
        before_listing: Callable[[Directory], object] = lambda directory: None,
    ) -> None:
        self._db = db
        self._library = library
        self._recorder = Recorder(db, report)
        self._wait_while_paused = wait_while_paused
        self._before_listing = before_listing
        self._roots: dict[str, Directory] = {}
        self._gates = Gates(db)
        self._claims = Claims(library, ())
        self._exclusions = Exclusions(())

    def scan_all(self) -> None:
        self._roots = {
            folder.path: Directory(folder.path, folder.id)
            for folder in folders.list_folders(self._db)
        }
        self._claims = Claims(self._library, self._roots)
        self._exclusions = Exclusions(load_settings(self._db).exclusions)
        failures.retry(self._db)
        with self._round():
            for root in sorted(self._roots.values(), key=self._urgency):
                self._walk(root, deep=True)
        if self._exclusions:
            self._recorder.remove_excluded(self._exclusions, self._roots)

    def scan(self, directories: Iterable[str], *, deep: Iterable[str] = ()) -> None:
        """Scans everything below the `deep` ones, and the others with what is new below them."""
        with self._round():
            for paths, is_deep in ((deep, True), (directories, False)):
                for path in sorted(set(paths)):  # parents first: they know which names are gone
                    nearest = self._nearest_known(path)
                    if nearest and not self._recorder.is_leaving(nearest.path):
                        self._walk(nearest, deep=is_deep)

    @contextmanager
    def _round(self) -> Iterator[None]:
        self._gates = Gates(self._db)
        yield
        self._recorder.finish()

    def _urgency(self, root: Directory) -> int:
        """Missing folders first, so that their files can be recognised in a folder just added."""
        known = tree.find_directory(self._db, root.path)
        return 1 if known is None else 2 if _is_as_last_seen(known) else 0

    def _nearest_known(self, path: str) -> Directory | None:
        for step in map(str, (Path(path), *Path(path).parents)):
            if found := self._roots.get(step) or tree.find_directory(self._db, step):
                return found
        return None

    def _walk(self, top: Directory, *, deep: bool) -> None:
        waiting = [(top, real_path(top.path), deep)]
        rechecked: set[str] = set()
        swaps: Counter[str] = Counter()
        while waiting:
            self._wait_while_paused()
            directory, real, deep = waiting.pop()
            try:
                waiting += reversed(self._visit(directory, real, deep))
            except Swapped as swapped:  # all that was to be seen behind it is seen from there
                gate = swapped.gate
                waiting = [step for step in waiting if not is_within(step[0].path, gate.path)]
                swaps[gate.path] += 1
                if swaps[gate.path] <= _MOST_SWAPS:
                    waiting.append((gate, real_path(gate.path), True))
            except OSError as error:
                self._set_offline(directory, error.strerror or str(error))
                # Only the parent can say whether it was deleted, or the whole drive has gone.
                above = os.path.dirname(directory.path)
                if directory.path not in self._roots and above not in rechecked:
                    rechecked.add(above)
                    if parent := self._nearest_known(above):
                        waiting.append((parent, real_path(parent.path), False))

    def _visit(self, directory: Directory, real: str, deep: bool) -> list[_Step]:
        """Records what has changed in one directory, and returns the ones to visit next."""
        path = directory.path
        found, listing, children = self._look(directory, real)
        is_gate = found in self._gates
        self._recorder.reconsider(path, below_too=is_gate and self._gates.admit(found))
        known = tree.find_directory(self._db, path)
        known_children = tree.subdirectories(self._db, found)

        changes = compare_files(self._db, found, listing, self._claims)
        for child in known_children.values():
            if child.path in listing.unreachable:
                self._set_offline(child, "its drive is missing")
            elif child.path not in children and child.path not in self._roots:
                self._note_departure(child, changes)
        if found != known or changes:
            if not is_gate:
                self._gates.confirm(path)
            self._recorder.record(changes)
        record_sidecars(self._db, path, listing)

        deep = deep or known is None or not known.online or known.identity != found.identity
        return [
            (child, real_child, deep)
            for child, real_child in children.values()
            if deep or not _is_as_last_seen(known_children.get(child.path))
        ]

    def _look(
        self, directory: Directory, real: str
    ) -> tuple[Directory, DirectoryListing, _Children]:
        """All that a visit asks of the drive, unless it has changed."""
        path = directory.path

        def look() -> tuple[Directory, DirectoryListing, _Children]:
            identity, is_mount = sight(path)
            found = Directory(path, directory.folder_id, directory.kind, Identity(*identity[:2]))
            if found.kind != "link":
                found = replace(found, kind="mount" if is_mount else "plain")
            if found in self._gates:
                found = replace(found, identity=identity._replace(volume=volume_of(path)))
            self._before_listing(found)
            listing = list_directory(path, self._exclusions)
            drives.examining(path)
            if not identity.is_of(os.stat(path)):
                raise OSError("it changed while it was being read")
            found = replace(found, skipped=_skip(listing))
            return found, listing, self._children(found, real, listing)

        drive = self._gates.above(path)
        for _ in range(_MOST_HUNG_ENTRIES):
            with suppress(drives.Hung):  # the next look passes over an entry that hung
                return drives.ask(path, look, drive)
        return drives.ask(path, look, drive)

    def _note_departure(self, child: Directory, changes: DirectoryChanges) -> None:
        """A mount point goes with its drive, and may take the directories above it along."""
        condition = f"{tree.SUBTREE} AND kind = 'mount' ORDER BY path DESC"
        for mount in tree.directories(self._db, condition, *tree.of(child)):
            if not drives.ask_or(False, os.path.lexists, mount.path):
                changes.unmounted.append(mount)
        changes.removed_directories[child.path] = child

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


def _is_as_last_seen(known: Directory | None) -> bool:
    return bool(known and known.online and known.identity.agrees_with(identity_of(known.path)))
