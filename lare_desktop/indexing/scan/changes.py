"""What a scan found changed in one directory."""

from dataclasses import dataclass, field

from lare_desktop.indexing.scan.links import Claims
from lare_desktop.indexing.scan.listing import DirectoryListing, inode_of, stamp_of
from lare_desktop.store import tree
from lare_desktop.store.database import Database
from lare_desktop.store.records import Directory, FoundFile


@dataclass
class DirectoryChanges:
    directory: Directory
    changed: list[FoundFile] = field(default_factory=list)  # new ones too
    replaced: list[str] = field(default_factory=list)  # those of them that are other files now
    unchanged: list[FoundFile] = field(default_factory=list)  # but back in reach, or renumbered
    out_of_reach: list[str] = field(default_factory=list)
    removed: set[str] = field(default_factory=set)
    removed_directories: dict[str, Directory] = field(default_factory=dict)
    unmounted: list[Directory] = field(default_factory=list)

    def __bool__(self) -> bool:
        files = self.changed or self.unchanged or self.out_of_reach or self.removed
        return bool(files or self.removed_directories or self.unmounted)


@dataclass
class FilesChanged:
    """The contents that paths have gained and lost. None stands for a file never read."""

    arrived: list[int] = field(default_factory=list)
    left: list[int | None] = field(default_factory=list)


def compare_files(
    db: Database, directory: Directory, listing: DirectoryListing, claims: Claims
) -> DirectoryChanges:
    changes, unseen = DirectoryChanges(directory), tree.files_in(db, directory.path)
    for path, entry in listing.photos.items():
        if entry.is_symlink() and not claims.admit_file_link(path):
            continue
        before, info = unseen.pop(path, None), entry.stat()
        if before == (info.st_size, info.st_mtime_ns, info.st_ctime_ns, info.st_ino, True):
            continue
        stamp = stamp_of(info)
        if before and not info.st_ino and before == (*stamp, before[3], True):
            continue  # on Windows, each inode would take a call of its own
        file = FoundFile(path, stamp, inode_of(entry), info.st_nlink > 1)
        if before is None or _has_changed(db, before, file):
            changes.changed.append(file)
            if before and before[3] != file.inode:
                changes.replaced.append(path)
        elif before != (*stamp, file.inode, True):
            changes.unchanged.append(file)
    for path, (*_, online) in unseen.items():
        if path not in listing.placeholders and path not in listing.unreachable:
            changes.removed.add(path)
        elif online:
            changes.out_of_reach.append(path)
    return changes


def _has_changed(db: Database, before: tree.KnownFile, file: FoundFile) -> bool:
    size, mtime_ns, ctime_ns, inode, _ = before
    if (size, mtime_ns) != file.stamp[:2] or ctime_ns not in (0, file.stamp.ctime_ns):
        return True
    # Some drives number their files anew at each mounting, so only another file's number counts.
    return inode not in (0, file.inode) and bool(tree.earlier_names(db, file))
