"""Reads the files beside a photo that speak of it: XMP sidecars, and Google Takeout's JSON."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from lare_desktop.core.errors import PhotoError, first_line
from lare_desktop.core.metadata import Person, Told
from lare_desktop.photos.files import opened, size_of
from lare_desktop.photos.tags import xmp
from lare_desktop.photos.tags.dates import FIRST_PHOTOGRAPH
from lare_desktop.photos.tags.people import each_once
from lare_desktop.photos.tags.text import decoded, one_line
from lare_desktop.photos.tags.told import distinct, first_written
from lare_desktop.photos.tags.values import Position, Tags, checked_position

LARGEST = 10_000_000  # Lightroom's, with many masks, reach a few megabytes


@dataclass(frozen=True)
class Takeout:
    moment: datetime | None  # in UTC
    position: Position | None
    told: Told


Sidecar = Tags | Takeout


def read_sidecar(path: Path) -> Sidecar:
    """Raises PhotoError, with the reason alone. If the drive failed, its cause is an OSError."""
    with opened(path) as file:
        if size_of(file) > LARGEST:
            raise PhotoError(f"too large: a sidecar may have {LARGEST // 10**6} MB")
        data = file.read()
    if path.suffix.lower() == ".json":
        try:
            return _takeout(json.loads(decoded(data), strict=False))
        except (ValueError, RecursionError) as error:
            raise PhotoError(f"a damaged JSON sidecar: {first_line(error)}") from None
    properties, fault = xmp.parse(data)
    if fault:
        raise PhotoError(f"a damaged XMP sidecar: {fault}")
    return Tags(properties=properties)


def _takeout(record: Any) -> Takeout:
    """Other programs' JSON, such as a data set's labels, says nothing."""
    if not (
        isinstance(record, dict) and record.keys() & {"photoTakenTime", "geoData", "creationTime"}
    ):
        return Takeout(None, None, Told())
    told = Told(
        keywords=distinct(map(one_line, xmp.items(record.get("tags")))),
        caption=first_written([one_line(record.get("description"))], camera=None),
        people=each_once(
            Person(one_line(xmp.field(person, "name")))
            for person in xmp.items(record.get("people"))
        ),
    )
    position = _position(record.get("geoData")) or _position(record.get("geoDataExif"))
    return Takeout(_moment(xmp.field(record, "photoTakenTime", "timestamp")), position, told)


def _moment(seconds: Any) -> datetime | None:
    with suppress(TypeError, ValueError, OverflowError):
        moment = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=float(seconds))
        if float(seconds) not in (0, -1) and FIRST_PHOTOGRAPH <= moment.year < datetime.max.year:
            return moment
    return None


def _position(data: Any) -> Position | None:
    with suppress(TypeError, ValueError, KeyError, OverflowError):
        return checked_position(float(data["latitude"]), float(data["longitude"]))
    return None
