"""Reading the library for the grid and the viewer."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lare_desktop.core.errors import PhotoError
from lare_desktop.core.geometry import Box
from lare_desktop.core.metadata import Metadata
from lare_desktop.gui.jobs.process import library
from lare_desktop.gui.tiles import Key, Listing, Tile

if TYPE_CHECKING:
    from lare_desktop.core.results import Result


def timeline(query: str) -> Listing:
    import numpy as np

    photos = library().timeline(query)
    months, starts = np.unique(photos.dates.astype("datetime64[M]"), return_index=True)
    return Listing(
        keys=array("q", photos.files.astype(np.int64).tobytes()),
        months=sorted(zip(starts.tolist(), months.tolist(), strict=True)),
    )


def duplicates() -> Listing:
    return Listing("duplicates", [tuple(map(str, group)) for group in library().duplicates()])


def tiles(keys: Sequence[Key]) -> dict[Key, Tile | None]:
    """None stands for a photo that has gone since it was listed."""
    files = [key for key in keys if isinstance(key, int)]
    results = dict(zip(files, library().timeline_results(files), strict=True))
    return {
        key: _stack_tile(key) if isinstance(key, tuple) else _maybe_tile(results[key])
        for key in keys
    }


def thumbnails(pictures: Sequence[int]) -> dict[int, bytes | None]:
    return {picture: library().thumbnail(picture) for picture in pictures}


def details(path: str) -> tuple[Metadata, str | None, int, tuple[Box, ...]]:
    """The metadata, the place, the file's size and the crops that were encoded."""
    photo = library().photo(Path(path))
    return photo.metadata, photo.place, photo.size, photo.regions


def facets() -> dict[str, list[tuple[str, int]]]:
    """The values that each kind of filter can take, with their counts."""
    found = library().facets()
    kinds = {
        "taken": found.years,
        "place": found.places,
        "camera": found.cameras,
        "type": found.formats,
    }
    return {kind: [(str(value), n) for value, n in values] for kind, values in kinds.items()}


def tile_of(result: Result) -> Tile:
    return Tile(
        tuple(map(str, result.files)),
        result.picture,
        result.width,
        result.height,
        result.date,
        result.online,
        box=None if result.scene else result.box,
        scene=result.scene and result.box is not None,
        match=result.match,
    )


def _maybe_tile(result: Result | None) -> Tile | None:
    return tile_of(result) if result else None


def _stack_tile(files: tuple[str, ...]) -> Tile | None:
    try:
        photo = library().photo(Path(files[0]))
    except PhotoError:
        return None
    about = photo.metadata
    return Tile(files, photo.picture, about.width, about.height, about.taken, photo.online)
