"""What a photo's file says about it."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from lare_desktop.core.geometry import Box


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


class Person(NamedTuple):
    name: str
    box: Box | None = None  # the face, if it was marked


class WrittenPlace(NamedTuple):
    spot: str = ""  # "Gravensteen"
    city: str = ""
    region: str = ""
    country: str = ""


@dataclass(frozen=True)
class Told:
    """What people have told a photo. Every text is one printable line."""

    keywords: tuple[str, ...] = ()  # of a nested one, every level
    title: str | None = None
    caption: str | None = None
    rating: int | None = None  # 1 to 5 stars, or 0 if they were taken away
    people: tuple[Person, ...] = ()
    place: WrittenPlace | None = None
    is_screenshot: bool = False
    orientation: int = 1  # EXIF's: a sidecar marks faces on the picture as the file stores it

    def to_json(self) -> str:
        """Only what was told, so most photos take two bytes."""
        told = {name: value for name, value in vars(self).items() if value != getattr(Told, name)}
        return json.dumps(told, ensure_ascii=False)

    @staticmethod
    def from_json(text: str) -> "Told":
        told = json.loads(text)
        told["keywords"] = tuple(told.get("keywords", ()))
        people = told.get("people", ())
        told["people"] = tuple(Person(name, box and Box(*box)) for name, box in people)
        told["place"] = WrittenPlace(*told["place"]) if "place" in told else None
        return Told(**told)
