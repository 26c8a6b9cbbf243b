"""What a library reports about itself."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from lare_desktop.core.geometry import Box
from lare_desktop.core.metadata import Metadata, Told

State = Literal[
    "stopped",
    "idle",
    "scanning",
    "indexing",
    "refining",
    "paused",
    "on_battery",
    "needs_model",
    "error",
]


@dataclass(frozen=True)
class AbsentDrive:
    """A drive that is away from a watched folder, or from a mount point inside one."""

    number: int  # for `forget_drive`
    path: Path
    files: int
    example: Path  # one of them, to know it by


@dataclass(frozen=True)
class FolderStatus:
    path: Path
    online: bool
    files: int  # those of absent drives too
    watched: bool = True  # False while some of it raises no events, and is rescanned instead
    absent: tuple[AbsentDrive, ...] = ()


@dataclass(frozen=True)
class Failure:
    path: Path
    reason: str
    analyser: str | None = None  # None if the file could not be read or decoded


@dataclass(frozen=True)
class Skipped:
    """Files in the watched folders that are passed over."""

    videos: int = 0
    others: int = 0
    placeholders: int = 0  # photos that are only in the cloud


@dataclass(frozen=True)
class Status:
    """Counts of files, with files = indexed + pending + failed."""

    files: int
    indexed: int  # searchable
    pending: int
    failed: int
    offline: int  # of the indexed: out of reach for now
    unrefined: int  # of the indexed: their crops are still to be encoded
    vector_bytes: int
    model: str  # with `method`, what answers searches
    method: str
    switching_to: tuple[str, str] | None  # the model and method that will answer once ready
    folders: list[FolderStatus]
    failures: list[Failure]
    skipped: Skipped
    waiting: dict[str, int]  # pictures, by analyser


@dataclass(frozen=True)
class AnalyserStatus:
    name: str
    purpose: str
    on: bool
    optional: bool  # it can be turned off
    model: str | None
    installed: bool  # whether that model is
    waiting: int  # pictures


@dataclass(frozen=True)
class Progress:
    state: State = "stopped"
    done: int = 0  # photos through the current pass since the indexer was last idle
    total: int = 0
    seconds_left: float | None = None  # for all that is left
    message: str = ""  # the cause, when the state is "error"
    device: str | None = None
    changes: int = 0  # differs whenever search results may
    waiting: dict[str, int] = field(default_factory=dict)  # pictures within reach, by analyser


@dataclass(frozen=True)
class IndexRun:
    encoded: int  # photos that went through the model, each counted once
    unchanged: int
    moved: int
    removed: int
    failed: int
    seconds: float  # from reading the first encoded photo to the last commit, less model loading


@dataclass(frozen=True)
class PhotoInfo:
    path: Path
    metadata: Metadata
    place: str | None
    size: int  # bytes
    online: bool
    picture: int
    regions: tuple[Box, ...]  # the crops that were encoded
    text: str | None = None  # the words that were read in it, line by line
    albums: tuple[str, ...] = ()
    told: Told = Told()  # noqa: RUF009 (it is frozen)
    taken_from: str | None = None  # "tags", "sidecar" or "name"


@dataclass(frozen=True)
class Check:
    """One finding of `lare doctor`."""

    subject: str
    passed: bool
    detail: str
