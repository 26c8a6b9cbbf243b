"""The values that pass between the indexer and the store."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from lare_desktop.core.metadata import Metadata, Place
from lare_desktop.core.status import Skipped

DirectoryKind = Literal["plain", "mount", "link"]


class Stamp(NamedTuple):
    """What decides whether a file has to be read again."""

    size: int
    mtime_ns: int


class FoundFile(NamedTuple):
    path: str
    stamp: Stamp
    inode: int


class Folder(NamedTuple):
    id: int
    path: str
    online: bool


@dataclass(frozen=True)
class Directory:
    path: str
    folder_id: int
    kind: DirectoryKind = "plain"
    identity: str = ""
    online: bool = True
    skipped: Skipped = Skipped()  # noqa: RUF009 (it is frozen)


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
