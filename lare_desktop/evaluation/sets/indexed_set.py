"""A photo set in a library of its own, searched as a user would search it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lare_desktop.api import Library
from lare_desktop.core.arrays import Floats
from lare_desktop.core.errors import PhotoError, UsageError
from lare_desktop.core.geometry import Box
from lare_desktop.core.results import Example
from lare_desktop.evaluation.workspace import digest, link, stamp


class Hit(NamedTuple):
    photo: Path
    box: Box | None = None
    match: bool = False
    scene: bool = False


def link_photos(photos: list[Path], folder: Path) -> dict[Path, Path]:
    """Makes `folder` hold those photos alone. Returns the photo behind each link."""
    originals = {folder / (digest(stamp(photo)) + photo.suffix): photo for photo in photos}
    folder.mkdir(parents=True, exist_ok=True)
    present = set(folder.iterdir())
    for place in present - originals.keys():
        place.unlink()  # made for a photo that has since changed
    for place in originals.keys() - present:
        link(originals[place], place)
    return originals


class IndexedSet:
    """Answers in terms of the set's own files, rather than the links that were indexed."""

    def __init__(self, library: Library, originals: dict[Path, Path], closer: bool) -> None:
        self._library, self._originals, self._closer = library, originals, closer
        self.photos = list(originals.values())

    def rank(self, query: str, limit: int | None = None) -> list[Hit]:
        return list(islice(self._search(query), limit))

    def rank_like(self, photo: Path, box: Box | None) -> list[Hit]:
        """Every other photo, by likeness to that one or to a box on it."""
        try:
            example = self._library.encode_example(photo, box)
        except PhotoError:  # already listed among the photos that could not be indexed
            return []
        return [hit for hit in self._search("", example) if hit.photo != photo]

    def scores(self, query: str) -> Floats:
        """One for each of `photos`; -inf where the search does not return the photo."""
        try:
            pictures, scores = self._library.scores(query)
        except UsageError:
            return np.full(len(self.photos), -np.inf, np.float32)
        by_picture = np.full(
            max(pictures.max(initial=0), self._pictures.max()) + 1, -np.inf, np.float32
        )
        by_picture[pictures] = scores
        return by_picture[self._pictures]

    def failures(self) -> dict[str, str]:
        return {
            str(self._originals[failure.path]): failure.reason
            for failure in self._library.status().failures
        }

    @cached_property
    def _pictures(self) -> NDArray[np.int64]:
        """The library's number for each of `photos`. It never gives out 0."""
        pictures = np.zeros(len(self.photos), np.int64)
        for place, link_path in enumerate(self._originals):
            with suppress(PhotoError):
                pictures[place] = self._library.photo(link_path).picture
        return pictures

    def _search(self, query: str, like: Example | None = None) -> Iterator[Hit]:
        try:
            for result in self._library.search(
                query, like=like, stacks=False, matches_only=False, closer=self._closer
            ):
                yield Hit(self._originals[result.path], result.box, result.match, result.scene)
        except UsageError:  # a caption that reads as an impossible filter finds nothing
            return
