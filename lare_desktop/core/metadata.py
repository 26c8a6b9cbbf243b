"""What a photo's file says about it."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Metadata:
    width: int  # upright, at full size
    height: int
    format: str  # one of `core.formats.FORMATS`, by content
    taken: datetime | None = None  # the camera's wall-clock time, with no zone
    camera: str | None = None
    latitude: float | None = None
    longitude: float | None = None


@dataclass(frozen=True)
class Place:
    label: str  # "Himeji, Japan"
    # Every name that `place:` accepts for it (city, larger city nearby, region, country),
    # each passed through `core.text.fold`.
    names: tuple[str, ...]
