"""Searching, in the helper that keeps the text model loaded."""

from __future__ import annotations

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from lare_desktop.gui.jobs.browsing import tile_of
from lare_desktop.gui.jobs.process import library
from lare_desktop.gui.tiles import Tile

if TYPE_CHECKING:
    from lare_desktop.core.results import Example, Result
    from lare_desktop.search.query.suggestions import Suggestion


@dataclass(frozen=True)
class Question:
    query: str = ""
    example: bytes | None = None  # a pickled Example, which spares the window NumPy's import
    by_date: bool = False

    def like(self) -> Example | None:
        return pickle.loads(self.example) if self.example else None


# Where the last page ended, so that the next one carries on without searching again.
_bookmarks: dict[tuple[Question, int], Iterator[Result]] = {}


def warm_up() -> None:
    library().warm_up()


def page(question: Question, start: int, count: int) -> list[Tile]:
    """Matches come first, then the nearest other photos. A short page is the last."""
    results = _bookmarks.get((question, start))
    _bookmarks.clear()
    if results is None:
        everything = library().search(
            question.query,
            like=question.like(),
            sort="date" if question.by_date else "relevance",
            matches_only=False,
        )
        results = islice(everything, start, None)
    tiles = [tile_of(result) for result in islice(results, count)]
    _bookmarks[question, start + count] = results
    return tiles


def suggestions(query: str) -> list[Suggestion]:
    return library().suggestions(query)


def heat_map(picture: int, question: Question) -> tuple[bytes, int, int] | None:
    """Grey pixels, with their width and height."""
    heat = library().heat_map(picture, question.query, question.like())
    if heat is None:
        return None
    return (heat * 255).astype("uint8").tobytes(), heat.shape[1], heat.shape[0]
