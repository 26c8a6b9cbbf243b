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


@dataclass(frozen=True)
class Content:
    """What decoding tells of a file's bytes."""

    hash: bytes
    pixel_hash: bytes
    metadata: Metadata
    place: Place | None
    thumbnail: bytes


@dataclass(frozen=True)
class Job:
    """One file that awaits one stage."""

    file_id: int
    path: str
    stamp: Stamp
    stage: int
    content_id: int | None
    picture_id: int | None
    from_thumbnail: bool = False  # the file is offline, and a new model or method needs its picture
