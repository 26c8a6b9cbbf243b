"""What the indexer and its worker process tell each other. The worker is also sent `Job`s."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from lare_desktop.core.profile import PhotoVectors
from lare_desktop.store.records import Content, Job, Stamp

Step = Literal["reading", "decoding", "loading the model", "encoding"]


@dataclass(frozen=True)
class Setup:
    library: Path
    profile_id: int
    device: str


@dataclass(frozen=True)
class Ready:
    workers: int


@dataclass(frozen=True)
class Working:
    """Sent before each step, so that a crash or a hang can be put down to its cause."""

    file_id: int
    step: Step


@dataclass(frozen=True)
class ModelLoaded:
    device: str
    started: float  # by time.monotonic, which all processes share
    finished: float


@dataclass
class Outcome:
    job: Job
    stamp: Stamp  # of the file as it was read
    started: float = 0.0
    seconds: float = 0.0  # of one worker's time, less any wait for the model
    encoding_seconds: float = 0.0  # the part of them spent in the model
    content_hash: bytes = b""
    content: Content | None = None  # None if the library knows it already
    vectors: PhotoVectors | None = None  # likewise
    failure: str | None = None
    final: bool = False  # the failure lies in the file's bytes, so trying again is useless
