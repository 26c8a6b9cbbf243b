"""Reading the library for the grid and the viewer."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from pathlib import Path

from lare_desktop.core.errors import PhotoError
from lare_desktop.core.results import Result
from lare_desktop.gui.grid.listing import UNDATED, Key, Listing
from lare_desktop.gui.processes.serving import library
from lare_desktop.search.query.parsing import Query


def timeline(query: Query) -> Listing:
    import numpy as np

    photos = library().timeline(query)
    months, starts = np.unique(photos.dates.astype("datetime64[M]"), return_index=True)
    return Listing(
        keys=array("q", photos.files.astype(np.int64).tobytes()),
        months=sorted(zip(starts.tolist(), months.tolist(), strict=True)),
    )


def duplicates() -> Listing:
    return Listing("duplicates", [tuple(map(str, group)) for group in library().duplicates()])


def tiles(keys: Sequence[Key]) -> dict[Key, Result | None]:
    """None stands for a photo that has gone since it was listed."""
    files = [key for key in keys if isinstance(key, int)]
    results = dict(zip(files, library().timeline_results(files), strict=True))
    return {key: _stack_tile(key) if isinstance(key, tuple) else results[key] for key in keys}


def thumbnails(pictures: Sequence[int]) -> dict[int, bytes | None]:
    return {picture: library().thumbnail(picture) for picture in pictures}


def _stack_tile(files: tuple[str, ...]) -> Result | None:
    try:
        photo = library().photo(Path(files[0]))
    except PhotoError:
        return None
    about = photo.metadata
    paths = tuple(map(Path, files))
    return Result(
        path=paths[0],
        score=0.0,
        match=True,
        box=None,
        scene=False,
        online=photo.online,
        files=paths,
        picture=photo.picture,
        width=about.width,
        height=about.height,
        date=about.taken or UNDATED,
    )
