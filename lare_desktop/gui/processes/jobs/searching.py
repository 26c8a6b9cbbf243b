"""Searching, in a process that keeps the text model loaded."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from lare_desktop.core.results import Result
from lare_desktop.gui.processes.serving import library, unwanted
from lare_desktop.gui.search.ordering import by_stack
from lare_desktop.gui.search.request import SearchRequest

_PAGES_READ = 2  # what the closer look pushes down further than this ends the first page

# Where the last page ended, so that the next one carries on without searching again.
_bookmarks: dict[tuple[SearchRequest, int], Iterator[Result]] = {}


def page(request: SearchRequest, start: int, count: int) -> list[Result]:
    """Matches come first, then the nearest other photos. A short page is the last."""
    results = _bookmarks.get((request, start))
    _bookmarks.clear()
    if results is None:
        results = islice(_search(request), start, None)
    found = list(islice(results, count))
    _bookmarks[request, start + count] = results
    return found


def look_closer(request: SearchRequest, page: Sequence[Result]) -> list[Result]:
    """That first page again, in its new order and with its new marks."""
    from lare_desktop.indexing.machine import lower_priority

    lower_priority()  # so that the next search does not wait for it to stop
    left, found = by_stack(page), []
    results = _search(request, closer=True, cancelled=unwanted.is_set)
    for result in islice(results, _PAGES_READ * len(page)):
        if left.pop(frozenset(result.files), None):
            found.append(result)
        if not left or unwanted.is_set():
            break
    return found if request.by_date else [*found, *left.values()]


def heat_map(picture: int, request: SearchRequest) -> tuple[bytes, int, int] | None:
    """Grey pixels, with their width and height."""
    heat = library().heat_map(picture, request.query, request.like())
    if heat is None:
        return None
    return (heat * 255).astype("uint8").tobytes(), heat.shape[1], heat.shape[0]


def _search(request: SearchRequest, **options: Any) -> Iterator[Result]:
    return library().search(
        request.query,
        like=request.like(),
        sort="date" if request.by_date else "relevance",
        matches_only=False,
        **options,
    )
