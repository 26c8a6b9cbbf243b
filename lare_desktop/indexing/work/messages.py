"""What the indexer and its worker process tell each other. The worker is also sent `Job`s."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from lare_desktop.core.errors import LareError
from lare_desktop.core.settings import Settings
from lare_desktop.indexing.analysers import Analysers
from lare_desktop.store.records import Content, Description, Job, OwnTags, Stamp, Trouble

Step = Literal["reading", "decoding", "loading the model", "analysing"]


@dataclass(frozen=True)
class Setup:
    library: Path
    profile_id: int
    settings: Settings
    analysers: Analysers


@dataclass(frozen=True)
class Ready:
    workers: int


@dataclass(frozen=True)
class Working:
    """Sent before each step, so that a crash or a hang can be put down to its cause."""

    job: Job
    step: Step
    analyser: str | None = None


@dataclass(frozen=True)
class Stalled:
    """The job's drive keeps it waiting. Another thread has taken its place."""

    job: Job


@dataclass(frozen=True)
class ModelLoaded:
    device: str
    started: float  # by time.monotonic, which all processes share
    finished: float


@dataclass(frozen=True)
class Broken:
    """The analyser cannot work on this machine, so no photo is to blame."""

    analyser: str
    error: LareError


@dataclass
class Outcome:
    job: Job
    stamp: Stamp  # of the file as it was read
    started: float = 0.0
    seconds: float = 0.0  # of one worker's time, less any wait for a model
    content_hash: bytes | None = None  # None if the file was not read
    content: Content | None = None  # None if the library knows it already
    own_tags: OwnTags | None = None  # likewise
    has_frames: bool = False  # known only when `own_tags` were read without decoding
    description: Description | None = None
    failure: Trouble | None = None  # of the file, as opposed to one analyser
    # By analyser:
    results: dict[str, object] = field(default_factory=dict)
    failures: dict[str, Trouble] = field(default_factory=dict)
    analysing_seconds: dict[str, float] = field(default_factory=dict)
