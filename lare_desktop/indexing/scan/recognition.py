"""Telling whether a directory is one that we have indexed, when its path proves nothing.

The system's word counts first. Where it has none, as for a FAT drive with no serial number, the
files decide. In doubt it is another directory, since that mistake loses nothing.
"""

import os
from collections.abc import Sequence
from typing import NamedTuple

from lare_desktop.indexing.scan import drives
from lare_desktop.indexing.scan.listing import stamp_of
from lare_desktop.store import shelves
from lare_desktop.store.database import Database
from lare_desktop.store.records import Directory, FoundFile, as_int64

_SAMPLE = 64  # files: enough to tell "most" from "few", and under a second on a network share
_JUST_UNDER_HALF = 0.499  # with half of its files in place, it is likelier pruned than replaced


class _Evidence(NamedTuple):
    is_proof: bool  # one of its very files is there
    share: float  # of its files that seem to be


def recognise(db: Database, found: Directory, known: Sequence[Directory]) -> Directory | None:
    """The one of the known directories that has been found. Of equals, the first."""
    if same := next((it for it in known if _verdict(it, found)), None):
        return same
    best, best_share = None, _JUST_UNDER_HALF
    for candidate in known:
        evidence = _evidence(db, candidate, found.path)
        if evidence is None:  # nothing could be lost with it
            if candidate.identity[:3] == found.identity[:3]:
                best = best or candidate
        elif evidence.is_proof:
            return candidate
        elif evidence.share > best_share and _verdict(candidate, found) is None:
            best, best_share = candidate, evidence.share
    return best


def has_moved_to(db: Database, known: Directory, found: Directory) -> bool:
    """Whether it is the very same directory under another path. A copy never is."""
    is_same_inode = known.identity.inode == found.identity.inode
    verdict = _verdict(known, found)
    if verdict is None:
        evidence = _evidence(db, known, found.path) if is_same_inode else None
        return evidence is not None and evidence.is_proof
    return verdict and (is_same_inode or _name(known) == _name(found))


def is_very_file(known: FoundFile, found: FoundFile) -> bool:
    """A copy can have a file's size, time and even inode number, but not its change time."""
    if not found.inode or (known.inode, *known.stamp[:2]) != (found.inode, *found.stamp[:2]):
        return False
    if not known.stamp.ctime_ns:
        return is_precise(found.stamp.mtime_ns)
    return known.stamp.ctime_ns == found.stamp.ctime_ns and is_precise(found.stamp.ctime_ns)


def is_precise(time_ns: int) -> bool:
    """False for a time in the steps of FAT and its kin, which many files may share."""
    return time_ns % 10**7 != 0


def _verdict(known: Directory, found: Directory) -> bool | None:
    """Whether they are the same, by the system's word. None if that does not settle it."""
    old, new = known.identity, found.identity
    if old.volume and new.volume and old.volume != new.volume:
        return False
    is_same_drive = (new.volume and old.volume) or (new.mounting and old.mounting == new.mounting)
    is_same_inode = old.inode == new.inode
    # Linux gives the root of an exFAT drive, which is inode 1, the time of its mounting.
    if not (old.born_ns and new.born_ns) or old.inode == new.inode == "1":
        return True if is_same_drive and is_same_inode else None
    if old.born_ns != new.born_ns:
        return False
    # FAT, whose times are coarse, makes its inode numbers up anew at each mounting.
    return True if is_same_inode or (is_same_drive and not is_precise(new.born_ns)) else None


def _evidence(db: Database, known: Directory, path: str) -> _Evidence | None:
    """Looks below `path` for a sample of the known directory's files. None if it has none."""
    sample = shelves.sample_files(db, known, _SAMPLE)

    def look() -> _Evidence:
        alike = 0
        for file in sample:
            drives.examining(path)
            try:
                info = os.stat(os.path.join(path, os.path.relpath(file.path, known.path)))
            except (FileNotFoundError, NotADirectoryError, PermissionError):
                continue
            there = FoundFile(file.path, stamp_of(info), as_int64(info.st_ino))
            if is_very_file(file, there):
                return _Evidence(True, 1.0)
            alike += there.stamp[:2] == file.stamp[:2] and (
                file.stamp.ctime_ns in (0, there.stamp.ctime_ns) or file.inode == there.inode
            )
        return _Evidence(False, alike / len(sample))

    return drives.ask(path, look) if sample else None


def _name(directory: Directory) -> str:
    return os.path.basename(directory.path)
