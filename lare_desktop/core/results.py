"""What a search takes and gives."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

from lare_desktop.core.geometry import Box

if TYPE_CHECKING:  # the window uses these types, and starts sooner without NumPy
    import numpy as np
    from numpy.typing import NDArray

    from lare_desktop.core.arrays import Floats


@dataclass(frozen=True)
class Result:
    path: Path
    score: float
    match: bool
    box: Box | None  # the best-matching region
    scene: bool  # the whole photo matched, rather than that region
    online: bool
    files: tuple[Path, ...]  # every member of the stack, `path` first
    picture: int  # names the pixels, for `Library.thumbnail` and `Library.heat_map`
    width: int
    height: int
    date: datetime  # the capture time, or else the file's
    boxes: tuple[Box, ...] = ()  # every place where it matched, best first; `box` is the first
    why: tuple[str, ...] = ()  # the kinds of evidence that matched, strongest first
    moment: float | None = None  # seconds into a video


@dataclass(frozen=True)
class Example:
    """A photo, or a part of one, encoded for use as a query. It can be sent between processes."""

    vector: Floats
    is_region: bool
    fingerprint: str  # of the profile that encoded it


@dataclass(frozen=True)
class Timeline:
    """Every photo that passes a filter, newest first, in a form that stays small at any size."""

    files: NDArray[np.int64]  # pass any slice to `Library.timeline_results`
    dates: NDArray[np.datetime64]


class Facets(dict[str, list[tuple[str, int]]]):
    """What the library can be filtered by: for each kind, every value with its number of files."""

    years = property(itemgetter("taken"))
    cameras = property(itemgetter("camera"))
    places = property(itemgetter("place"))
    formats = property(itemgetter("type"))
