"""The values that pass between the indexer and the store."""

import os
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from lare_desktop.core.metadata import Metadata, Place, Told
from lare_desktop.core.status import Skipped

DirectoryKind = Literal["plain", "mount", "link"]


def as_int64(number: int) -> int:
    """Wraps what SQLite cannot hold: a 128-bit file id, or a time in the year 1601."""
    return (number + 2**63) % 2**64 - 2**63


class Stamp(NamedTuple):
    """What decides whether a file has to be read again."""

    size: int
    mtime_ns: int
    ctime_ns: int = 0  # the change time, which no program can set back; 0 if it is not known


class FoundFile(NamedTuple):
    path: str
    stamp: Stamp
    inode: int
    has_other_names: bool = False  # hard links


class Identity(NamedTuple):
    """What tells a directory from another at its path. Each part is empty where it is not known."""

    numbers: str = ""  # "device:inode", both of which are reused
    born_ns: int = 0
    # These two are kept only where a drive may come and go.
    mounting: str = ""  # differs each time that a drive is mounted
    volume: str = ""  # the drive's serial number or UUID

    @property
    def inode(self) -> str:
        return self.numbers.partition(":")[2]

    def agrees_with(self, seen: "Identity | None") -> bool:
        """For a second look, which did not ask for the volume."""
        return seen is not None and self[:2] == seen[:2] and self.mounting in ("", seen.mounting)

    def is_of(self, info: os.stat_result) -> bool:
        return self.numbers == f"{info.st_dev}:{info.st_ino}"


class Folder(NamedTuple):
    id: int
    path: str
    online: bool


@dataclass(frozen=True)
class Directory:
    path: str
    folder_id: int
    kind: DirectoryKind = "plain"
    identity: Identity = Identity()  # noqa: RUF009 (it is a tuple)
    online: bool = True
    skipped: Skipped = Skipped()  # noqa: RUF009 (it is frozen)
    shelf: int = 0


class Frame(NamedTuple):
    pixel_hash: bytes
    thumbnail: bytes
    moment: float | None = None  # seconds from the start; None for a photo


@dataclass(frozen=True)
class Content:
    """What decoding tells of a file's bytes."""

    hash: bytes
    metadata: Metadata
    place: Place | None
    frames: tuple[Frame, ...]  # the first stands for it


class Trouble(NamedTuple):
    reason: str
    final: bool = False  # it lies in the file's bytes, so trying again is useless


class OwnTags(NamedTuple):
    """What a content says of itself."""

    metadata: Metadata
    told: Told


class SidecarFile(NamedTuple):
    name: str
    size: int
    mtime_ns: int


@dataclass(frozen=True)
class Description:
    """A file's own tags, its sidecars and its name, taken together."""

    path: str
    sidecars: dict[SidecarFile, Trouble | None]  # the strongest first
    taken: datetime | None
    taken_from: str | None
    position: tuple[float, float] | None
    place: Place | None
    told: Told


class Pictures(NamedTuple):
    """A query whose one column is `picture_id`."""

    sql: str
    bindings: tuple[object, ...]


@dataclass(frozen=True)
class Job:
    """One read of one file, and the analysers that await its picture."""

    file_id: int
    path: str
    stamp: Stamp
    content_id: int | None  # as last read
    picture_id: int | None  # None if the file is new or has changed
    analysers: tuple[str, ...]
    from_thumbnail: bool = False  # the file is offline, and its picture is not yet searchable
    only_describing: bool = False  # its content is known, and only its description is due
