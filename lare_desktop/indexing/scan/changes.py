"""Recording what a scan found in one directory, and recognising files that have only moved."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field

from lare_desktop.store import folders, photos, tree
from lare_desktop.store.database import Database, transaction
from lare_desktop.store.records import Directory, FoundFile

_FILES_PER_TRANSACTION = 250  # few enough that storing an encoded photo never waits long


@dataclass
class DirectoryChanges:
    directory: Directory
    changed: list[FoundFile] = field(default_factory=list)  # new ones too
    returned: list[str] = field(default_factory=list)
    out_of_reach: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    removed_directories: list[Directory] = field(default_factory=list)

    def __bool__(self) -> bool:
        files = self.changed or self.returned or self.out_of_reach or self.removed
        return bool(files or self.removed_directories)


@dataclass
class FilesChanged:
    """The contents that paths have gained and lost. None stands for a file never read."""

    arrived: list[int] = field(default_factory=list)
    left: list[int | None] = field(default_factory=list)


def record_changes(
    db: Database, changes: DirectoryChanges, report: Callable[[FilesChanged], object]
) -> None:
    directory = changes.directory
    newest_first = sorted(changes.changed, key=lambda file: -file.stamp.mtime_ns)
    for start in range(0, max(len(newest_first), 1), _FILES_PER_TRANSACTION):
        moves = FilesChanged()
        with transaction(db):
            owner = folders.nearest_folder(folders.list_folders(db), directory.path)
            if owner is None or owner.id != directory.folder_id:
                return  # the user has changed the folders, and another scan will follow
            directory_id = tree.save_directory(db, directory)
            if start == 0:
                _record_departures(db, changes, moves)
            for file in newest_first[start : start + _FILES_PER_TRANSACTION]:
                content = _recognise(db, file, moves)
                file_id = tree.save_file(db, directory.folder_id, directory_id, file)
                if content is not None:
                    photos.link_file(db, file_id, file.stamp, content)
                    moves.arrived.append(content)
        report(moves)


def _record_departures(db: Database, changes: DirectoryChanges, moves: FilesChanged) -> None:
    tree.set_files_online(db, changes.returned, True)
    tree.set_files_online(db, changes.out_of_reach, False)
    for path in changes.removed:
        moves.left += tree.remove_file(db, path)
    for directory in changes.removed_directories:
        moves.left += tree.remove_directory(db, directory)


def _recognise(db: Database, file: FoundFile, moves: FilesChanged) -> int | None:
    """The content of a file that is certainly one read before under another name."""
    if not file.inode:
        return None
    # Inodes are reused, and a burst of equal-sized files can share a coarse mtime.
    has_precise_time = file.stamp.mtime_ns % 10**7 != 0
    for path, content, offline in tree.earlier_names(db, file):
        if has_precise_time or os.path.basename(path) == os.path.basename(file.path):
            if offline and path != file.path:  # its folder was renamed, or mounted elsewhere
                moves.left += tree.remove_file(db, path)
            return content
    return None
