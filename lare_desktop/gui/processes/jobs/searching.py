"""Searching, in a process that keeps the text model loaded."""

from collections.abc import Iterator
from itertools import islice

from lare_desktop.core.results import Result
from lare_desktop.gui.processes.serving import library
from lare_desktop.gui.search.request import SearchRequest
from lare_desktop.search.query.parsing import unparse

# Where the last page ended, so that the next one carries on without searching again.
_bookmarks: dict[tuple[SearchRequest, int], Iterator[Result]] = {}


def page(request: SearchRequest, start: int, count: int) -> list[Result]:
    """Matches come first, then the nearest other photos. A short page is the last."""
    results = _bookmarks.get((request, start))
    _bookmarks.clear()
    if results is None:
        everything = library().search(
            unparse(request.query),
            like=request.like(),
            sort="date" if request.by_date else "relevance",
            matches_only=False,
        )
        results = islice(everything, start, None)
    found = list(islice(results, count))
    _bookmarks[request, start + count] = results
    return found


def heat_map(picture: int, request: SearchRequest) -> tuple[bytes, int, int] | None:
    """Grey pixels, with their width and height."""
    heat = library().heat_map(picture, unparse(request.query), request.like())
    if heat is None:
        return None
    return (heat * 255).astype("uint8").tobytes(), heat.shape[1], heat.shape[0]
