"""Takes a file's tags, its sidecars and its name together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import PurePath
from typing import Literal

from PIL.ExifTags import Base

from lare_desktop.core.metadata import Metadata, Place, Told
from lare_desktop.photos.places.naming import place_of
from lare_desktop.photos.places.zones import local_time
from lare_desktop.photos.tags.dates import date_in_name
from lare_desktop.photos.tags.people import each_once
from lare_desktop.photos.tags.screenshots import is_screenshot
from lare_desktop.photos.tags.sidecars import Sidecar, Takeout
from lare_desktop.photos.tags.told import distinct, told_by
from lare_desktop.photos.tags.values import Position, Tags

Source = Literal["tags", "sidecar", "name"]

_WIDEST_ZONE = timedelta(hours=14)  # no clock is further from UTC


@dataclass(frozen=True)
class Merged:
    taken: datetime | None
    taken_from: Source | None
    position: Position | None
    place: Place | None  # of the position and of the written place
    told: Told  # its rating is never 0, and `is_screenshot` also goes by name and size


def merge(path: str, metadata: Metadata, told: Told, sidecars: Sequence[Sidecar] = ()) -> Merged:
    """The sidecars come strongest first, as `sidecars_of` names them. No file is opened."""
    position = next((sidecar.position for sidecar in sidecars if sidecar.position), None)
    if position is None and metadata.latitude is not None and metadata.longitude is not None:
        position = (metadata.latitude, metadata.longitude)
    dates = _dates(PurePath(path).name, metadata.taken, sidecars, position)
    taken, taken_from = next(((date, source) for date, source in dates if date), (None, None))
    tellings = [*(_told_in(sidecar, metadata, told.orientation) for sidecar in sidecars), told]
    merged = replace(
        told,
        keywords=distinct(keyword for each in tellings for keyword in each.keywords),
        people=each_once(person for each in tellings for person in each.people),
        title=next((each.title for each in tellings if each.title), None),
        caption=next((each.caption for each in tellings if each.caption), None),
        place=next((each.place for each in tellings if each.place), None),
        rating=next((each.rating or None for each in tellings if each.rating is not None), None),
        is_screenshot=is_screenshot(path, metadata, told),
    )
    return Merged(taken, taken_from, position, place_of(position, merged.place), merged)


def _dates(
    name: str, tagged: datetime | None, sidecars: Sequence[Sidecar], position: Position | None
) -> Iterator[tuple[datetime | None, Source]]:
    """The most trusted first."""
    for sidecar in sidecars:
        if isinstance(sidecar, Tags):
            yield sidecar.original_date, "sidecar"
        elif sidecar.moment and not _is_same_moment(tagged, sidecar.moment):
            yield local_time(sidecar.moment, position), "sidecar"
    yield tagged, "tags"
    yield from ((sidecar.taken, "sidecar") for sidecar in sidecars if isinstance(sidecar, Tags))
    yield date_in_name(name), "name"


def _is_same_moment(tagged: datetime | None, utc: datetime) -> bool:
    """Unless someone changed it, Google's time is the camera's, in a zone that it guessed."""
    return tagged is not None and abs(tagged - utc.replace(tzinfo=None)) <= _WIDEST_ZONE


def _told_in(sidecar: Sidecar, metadata: Metadata, orientation: int) -> Told:
    if isinstance(sidecar, Takeout):
        return sidecar.told
    photo: dict[int, object] = {Base.Orientation: orientation, Base.Model: metadata.camera}
    return told_by(replace(sidecar, main=photo), (metadata.width, metadata.height))
