"""Decides what the gallery lists: the timeline, a search's results, a stack or the duplicates."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Slot

from lare_desktop.core.results import Result
from lare_desktop.core.text import printable
from lare_desktop.gui.grid.attention import Attention
from lare_desktop.gui.grid.gallery import Gallery
from lare_desktop.gui.grid.listing import Key, Listing
from lare_desktop.gui.processes.jobs import browsing, searching
from lare_desktop.gui.processes.processes import Processes
from lare_desktop.gui.search.closer_look import CloserLook
from lare_desktop.gui.search.ordering import held_still, refined
from lare_desktop.gui.search.request import SearchRequest
from lare_desktop.gui.view_model import ViewModel, shown

T = TypeVar("T")

PAGE = 120  # a screenful of small tiles
_PAGE_WHEN_SELECTING_ALL = 1000  # few relistings, yet a new search waits for only one page
_HALF_TYPED_MILLISECONDS = 450  # longer than a slow typist's gap between keys
_TOPIC = "listing"


class Browser(ViewModel):
    loading = shown(True)
    problem = shown("")
    filtered = shown(False)  # what is listed is narrowed by filters
    matches = shown(0)
    more_matches = shown(False)  # there are more than have been counted
    has_nearest = shown(False)
    nearest_shown = shown(False)
    can_go_back = shown(False)
    has_better_order = shown(False)  # which waits, so that no tile moves while the user is at it

    def __init__(
        self, processes: Processes, gallery: Gallery, closer: CloserLook, attention: Attention
    ) -> None:
        super().__init__()
        self.request = SearchRequest()
        self._processes, self._gallery = processes, gallery
        self._closer, self._attention = closer, attention
        self._found: list[Result] = []  # the pages so far, as the plain search gave them
        self._listed_for = self.request  # differs until a new search's results are listed
        self._exhausted = True
        self._waiting = False
        self._outdated = False
        self._held = False
        self._whole_library: Listing | None = None  # kept, so that clearing a search returns to it
        self._beneath: list[Listing] = []
        self._announce_nothing = self.timer(_HALF_TYPED_MILLISECONDS, self._list_new_results)
        gallery.near_end.connect(self._load_more)
        closer.arrived.connect(self._rearrange)
        attention.lapsed.connect(self._use_better_order)

    def ask(self, request: SearchRequest) -> None:
        self.request = request
        self._stop_fetching()
        self._closer.forget()
        self.has_better_order = False
        self.loading = True
        if request.is_ranked:
            self._fetch_page(0, PAGE, self._first_page_arrived)
        elif not request.query.filters and self._whole_library:
            self._show_timeline(self._whole_library)
            self.refresh()
        else:
            self._fetch(partial(browsing.timeline, request.query), self._show_timeline)

    @Slot()
    def refresh(self) -> None:
        """Takes in changes to the library, as soon as that disturbs nothing."""
        self._outdated = self._waiting or self._held or self._announce_nothing.isActive()
        if self._outdated:
            return
        listing = self._gallery.listing
        if self.problem:
            self.ask(self.request)
        elif listing.kind == "results":
            self._fetch_page(0, max(len(self._found), PAGE), self._relist_results)
        elif listing.kind == "timeline":
            self._fetch(partial(browsing.timeline, self.request.query), self._refresh_timeline)
        elif listing.kind == "duplicates":
            self._fetch(browsing.duplicates, self._gallery.refresh)
        else:
            self._gallery.show(listing)

    def hold(self, held: bool) -> None:
        """While a photo is open, its neighbours stay where they are."""
        self._held = held
        self._catch_up()

    @Slot()
    def show_nearest(self) -> None:
        if self._gallery.kind == "results" and self.has_nearest and not self.loading:
            self.nearest_shown = True
            self._rearrange()

    @Slot()
    def show_better_order(self) -> None:
        if self.has_better_order and self._gallery.kind == "results":
            self._gallery.refresh(self._results())
            self._gallery.scroll_to_top()

    @Slot()
    def select_all(self) -> None:
        if self._gallery.kind == "results" and self.more_matches and not self.loading:

            def carry_on(start: int, tiles: list[Result]) -> None:
                self._relist_results(start, tiles)
                self.select_all()

            self._fetch_page(len(self._found), _PAGE_WHEN_SELECTING_ALL, carry_on)
        self._gallery.select_matches()

    @Slot()
    def open_stack(self) -> None:
        def show(tile: Result) -> None:
            if len(tile.files) > 1:
                self._descend(Listing("stack", [(str(file),) for file in tile.files]))

        self._gallery.with_current(show)

    @Slot()
    def show_duplicates(self) -> None:
        if self._gallery.kind != "duplicates":
            self._stop_fetching()
            self.loading = True
            self._fetch(browsing.duplicates, self._descend)

    @Slot()
    def go_back(self) -> None:
        if self._beneath:
            self._gallery.show(self._beneath.pop())
            self.can_go_back = bool(self._beneath)
            self._stop_fetching()
            self.refresh()

    def _descend(self, listing: Listing) -> None:
        self._stop_fetching()
        self._beneath.append(self._gallery.listing)
        self._gallery.show(listing)
        self.can_go_back, self.problem = True, ""

    def _show_answer(self, listing: Listing, problem: str = "") -> None:
        self.filtered = bool(self.request.query.filters)
        self._beneath.clear()
        self._gallery.show(listing)
        self.can_go_back, self.problem, self.loading = False, printable(problem), False

    def _show_timeline(self, listing: Listing) -> None:
        self._remember(listing)
        self._show_answer(listing)

    def _refresh_timeline(self, listing: Listing) -> None:
        self._remember(listing)
        self._gallery.refresh(listing)

    def _remember(self, listing: Listing) -> None:
        if not self.request.query.filters:
            self._whole_library = listing

    def _first_page_arrived(self, start: int, tiles: list[Result]) -> None:
        self._found = tiles
        if (tiles and tiles[0].match) or not self._gallery.count:
            self._list_new_results()
        else:
            # Half a word seldom matches: leave the last answer up until the typing pauses.
            self._announce_nothing.start()

    @Slot()
    def _list_new_results(self) -> None:
        self.nearest_shown = False
        self._show_answer(self._results())
        self._closer.want(self.request, self._found[:PAGE])
        self._catch_up()

    def _relist_results(self, start: int, tiles: list[Result]) -> None:
        self._found[start:] = tiles
        self._closer.want(self.request, self._found[:PAGE])
        self._rearrange()

    @Slot()
    def _use_better_order(self) -> None:
        if self.has_better_order:
            self._rearrange()

    @Slot()
    def _rearrange(self) -> None:
        if self._gallery.kind == "results" and not self.problem:
            stay = self._attention.on_tiles and self._listed_for == self.request
            listed = list(self._gallery.listing.tiles.values())
            self._gallery.refresh(self._results(listed if stay else ()))

    def _results(self, staying: Sequence[Result] = ()) -> Listing:
        def outline(results: list[Result]) -> list[object]:
            return [(it.path, it.match) for it in results if it.match or self.nearest_shown]

        self._listed_for = self.request
        best = refined(self._found, self._closer.look)
        results = held_still(best, staying) if staying else best
        self.has_better_order = outline(results) != outline(best)
        tiles: dict[Key, Result] = {(str(tile.path),): tile for tile in results}
        self.matches = sum(tile.match for tile in tiles.values())
        self.has_nearest = self.matches < len(tiles)
        self.more_matches = not (self.has_nearest or self._exhausted)
        keys = [key for key, tile in tiles.items() if tile.match or self.nearest_shown]
        return Listing("results", keys, tiles, divider=self.matches if self.has_nearest else None)

    @Slot()
    def _load_more(self) -> None:
        wanted = self._gallery.kind == "results" and (self.more_matches or self.nearest_shown)
        if wanted and not (self._exhausted or self._waiting or self.loading):
            self._fetch_page(len(self._found), PAGE, self._relist_results)

    def _fetch_page(self, start: int, count: int, use: Callable[[int, list[Result]], None]) -> None:
        def arrived(tiles: list[Result]) -> None:
            self._exhausted = len(tiles) < count
            use(start, tiles)

        self._waiting = True
        job = partial(searching.page, self.request, start, count)
        self._processes.search.submit(job, partial(self._arrived, arrived), self._failed, _TOPIC)

    def _fetch(self, job: Callable[[], Listing], use: Callable[[Listing], None]) -> None:
        self._waiting = True
        self._processes.library.submit(job, partial(self._arrived, use), self._failed, _TOPIC)

    def _stop_fetching(self) -> None:
        self._announce_nothing.stop()
        self._processes.search.cancel(_TOPIC)
        self._processes.library.cancel(_TOPIC)
        self._waiting = self.loading = False

    def _arrived(self, use: Callable[[T], None], answer: T) -> None:
        self._waiting = False
        use(answer)
        self._catch_up()

    def _failed(self, problem: str) -> None:
        self._waiting = self._outdated = False
        self._exhausted = True
        self._show_answer(Listing("results" if self.request.is_ranked else "timeline"), problem)

    def _catch_up(self) -> None:
        if self._outdated:
            self.refresh()
