"""Looking at one directory, without opening any file in it."""

import os
from dataclasses import dataclass, field

from lare_desktop.core.cloud import is_placeholder
from lare_desktop.core.formats import is_photo_name, is_video_name
from lare_desktop.indexing.scan import drives
from lare_desktop.indexing.scan.bundles import originals_in_bundle
from lare_desktop.indexing.scan.exclusions import Exclusions, has_hidden_flag, is_housekeeping
from lare_desktop.photos.tags.sidecar_names import is_sidecar_name
from lare_desktop.store.records import Stamp, as_int64

_ICLOUD_STUB = ".icloud"  # before macOS 14, ".a.jpg.icloud" stands in for "a.jpg"


@dataclass
class DirectoryListing:
    photos: dict[str, os.DirEntry[str]] = field(default_factory=dict)  # each with its stat cached
    directories: dict[str, os.DirEntry[str]] = field(default_factory=dict)
    sidecars: dict[str, os.DirEntry[str]] = field(default_factory=dict)  # by name; among `others`
    placeholders: set[str] = field(default_factory=set)
    unreachable: set[str] = field(default_factory=set)  # such as dangling links
    videos: int = 0
    others: int = 0


def list_directory(path: str, exclusions: Exclusions) -> DirectoryListing:
    """Call it through `drives.ask`."""
    listing = DirectoryListing()
    originals = originals_in_bundle(path)
    with os.scandir(path) as entries:
        for entry in entries:
            drives.examining(path)
            if is_housekeeping(entry.name):
                original = entry.name[1:].removesuffix(_ICLOUD_STUB)
                if entry.name.endswith(_ICLOUD_STUB) and is_photo_name(original):
                    listing.placeholders.add(os.path.join(path, original))
                continue
            if originals is not None and entry.name.lower() not in originals:
                continue
            if not exclusions.match(entry.path):
                try:
                    if entry.is_symlink() or entry.is_dir():  # it may lead to another drive
                        drives.examining(entry.path)
                    _sort_entry(entry, listing)
                except OSError:
                    listing.unreachable.add(entry.path)
    return listing


def stamp_of(info: os.stat_result) -> Stamp:
    return Stamp(info.st_size, as_int64(info.st_mtime_ns), as_int64(info.st_ctime_ns))


def inode_of(entry: os.DirEntry[str]) -> int:
    """0 where the file system gives none."""
    try:
        return as_int64(entry.stat().st_ino or entry.inode())
    except OSError:
        return 0


def _sort_entry(entry: os.DirEntry[str], listing: DirectoryListing) -> None:
    if entry.is_dir():
        if not has_hidden_flag(entry.stat()):
            listing.directories[entry.path] = entry
    elif entry.is_file() and is_photo_name(entry.name):
        if is_placeholder(entry.stat()):
            listing.placeholders.add(entry.path)
        else:
            listing.photos[entry.path] = entry
    elif entry.is_symlink() and not entry.is_file():
        listing.unreachable.add(entry.path)
    elif is_video_name(entry.name):
        listing.videos += 1
    else:
        listing.others += 1
        if is_sidecar_name(entry.name) and entry.is_file():
            entry.stat()  # cached, so that nobody else need ask the drive
            listing.sidecars[entry.name] = entry
