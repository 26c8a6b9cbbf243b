"""The grid: which tiles are in view, where they lie, and which are selected."""

import time
from bisect import bisect_right
from collections.abc import Callable
from datetime import datetime

from PySide6.QtCore import QObject, Signal, Slot

from lare_desktop.core.results import Result
from lare_desktop.gui import display
from lare_desktop.gui.grid.cells import CellPool
from lare_desktop.gui.grid.layout import DIVIDER_HEIGHT, GAP, Grid
from lare_desktop.gui.grid.listing import Listing
from lare_desktop.gui.grid.previews import Previews, Rendering
from lare_desktop.gui.grid.selection import Selection
from lare_desktop.gui.grid.tile_store import TileStore
from lare_desktop.gui.processes.processes import Processes
from lare_desktop.gui.settings.preferences import Preferences
from lare_desktop.gui.view_model import Record, ViewModel, shown

_SLICE_SECONDS = 0.008  # half a frame of filling cells, then the UI thread gets a turn
_BOTTOM_MARGIN = 84  # lets the last row scroll clear of the selection bar


class Gallery(ViewModel):
    scroll_to = Signal(float)
    near_end = Signal()
    let_go = Signal()  # the user has selected none, or scrolled back to the top
    showing = Signal(object)  # the pictures in view, then those just beyond it

    kind = shown("timeline")
    count = shown(0)
    content_height = shown(0)
    tile_size = shown(0)
    divider_top = shown(-1)  # -1 when there is none
    divider_height = shown(DIVIDER_HEIGHT)
    month = shown("")  # of the first row in view
    years = shown(list[Record]())  # {label, top}, for the scrollbar
    cursor = shown(-1)
    on_stack = shown(False)  # the cursor is
    selected = shown(0)
    selected_name = shown("")  # when one tile is selected

    def __init__(self, processes: Processes, previews: Previews, preferences: Preferences) -> None:
        super().__init__()
        self.listing = Listing()
        self.tiles = TileStore(processes.library)
        self.pool = CellPool()
        self._previews = previews
        self._preferences = preferences
        self._grid = Grid()
        self._width = self._height = 0.0
        self._pixel_ratio = 1.0
        self._fill_soon = self.timer(0, self._fill)
        self.tiles.arrived.connect(self._fill_soon.start)
        self.tiles.arrived.connect(self._describe_selection)
        previews.arrived.connect(self._fill_soon.start)
        preferences.changed.connect(self._rearrange)

    @Slot(result=QObject)
    def cells(self) -> QObject:
        self.pool.setParent(self)  # else QML would take it over
        return self.pool

    def show(self, listing: Listing) -> None:
        """Shows a listing where it was last scrolled to."""
        self.listing = listing
        self.tiles.use(listing)
        self._lay_out(None)

    def refresh(self, listing: Listing) -> None:
        """Shows a newer state of the same listing, keeping the place and the selection."""
        old, landmark = self.listing, self._landmark()
        if landmark:
            index = listing.position(old.keys[landmark[0]])
            landmark = None if index is None else (index, landmark[1])
        listing.selection = old.selection.carried_over(old.keys, listing.keys)
        listing.scrolled = old.scrolled
        self.listing = listing
        self.tiles.use(listing)
        self._lay_out(landmark)

    @Slot(float, float, float)
    def resize(self, width: float, height: float, pixel_ratio: float) -> None:
        self._width, self._height, self._pixel_ratio = width, height, pixel_ratio
        self._rearrange()

    @Slot(float)
    def scrolled(self, top: float) -> None:
        if top <= 0 < self.listing.scrolled:
            self.let_go.emit()
        self.listing.scrolled = top
        self._fill_soon.start()

    @Slot(int, bool, bool)
    def pick(self, index: int, toggle: bool = False, extend: bool = False) -> None:
        if 0 <= index < self.count:
            self.listing.selection.pick(self.listing.keys, index, toggle=toggle, extend=extend)
            self._show_selection()

    @Slot(int)
    def point_at(self, index: int) -> None:
        """Moves the cursor and leaves the selection as it is."""
        self.listing.selection.cursor = index
        self._show_selection()

    @Slot(str, bool, bool)
    def move(self, direction: str, keep: bool = False, extend: bool = False) -> None:
        """A cursor key. With `keep` (Ctrl) the selection stays as it is."""
        if not self.count:
            return
        grid, here = self._grid, self.listing.selection.cursor
        page = max(int(self._height // grid.step), 1)
        rows = {"up": -1, "down": 1, "page up": -page, "page down": page}
        if direction in ("first", "last"):
            there = 0 if direction == "first" else self.count - 1
        elif here is None:
            there = grid.row_at(self.listing.scrolled + grid.step / 2).start
        elif direction in rows:
            there = grid.rows_away(here, rows[direction])
        else:
            steps = {"previous": -1, "nowhere": 0, "next": 1}[direction]
            there = min(max(here + steps, 0), self.count - 1)
        if keep and not extend:
            self.point_at(there)
        else:
            self.pick(there, False, extend)
        self._bring_into_view(there)

    def scroll_to_top(self) -> None:
        self._scroll(0)

    def select_matches(self) -> None:
        """Selects everything listed, but for the nearest photos below real matches."""
        self.listing.selection.chosen = set(self.listing.keys[: self.listing.divider or None])
        self._show_selection()

    @Slot()
    def select_none(self) -> None:
        self.listing.selection = Selection()
        self._show_selection()
        self.let_go.emit()

    def with_selected(self, use: Callable[[list[Result]], object]) -> None:
        if chosen := self.listing.selection.chosen:
            self.tiles.resolve([key for key in self.listing.keys if key in chosen], use)

    def with_current(self, use: Callable[[Result], object]) -> None:
        """Calls `use` with the tile under the cursor, unless the cursor has moved on by then."""

        def deliver(tiles: list[Result]) -> None:
            if tiles and self.cursor >= 0 and self.listing.keys[self.cursor] == key:
                use(tiles[0])

        if self.cursor >= 0:
            key = self.listing.keys[self.cursor]
            self.tiles.resolve([key], deliver)

    def _landmark(self) -> tuple[int, float] | None:
        """A tile to hold still, and its height in the view. At the very top there is none."""
        top = self.listing.scrolled
        if top <= 0 or not self._grid.count:
            return None
        in_view = self._grid.between(top, top + self._height)
        index = self.cursor if self.cursor in in_view else in_view.start
        return index, self._grid.place(index)[1] - top

    @Slot()
    def _rearrange(self) -> None:
        self._lay_out(self._landmark())

    def _lay_out(self, landmark: tuple[int, float] | None) -> None:
        listing = self.listing
        size = self._preferences.tile_size
        self._grid = grid = Grid(self._width, size, len(listing.keys), listing.divider)
        top = grid.place(landmark[0])[1] - landmark[1] if landmark else listing.scrolled
        self.kind, self.count, self.tile_size = listing.kind, grid.count, grid.step - GAP
        self.content_height = grid.height + _BOTTOM_MARGIN
        self.divider_top = -1 if listing.divider is None else grid.divider_top
        newest = {month.year: index for index, month in reversed(listing.months)}
        self.years = [
            {"label": str(year), "top": grid.place(index)[1]}
            for year, index in reversed(newest.items())
        ]
        self._scroll(top)
        self._show_selection()

    def _scroll(self, top: float) -> None:
        self.listing.scrolled = max(min(top, self.content_height - self._height), 0)
        self.scroll_to.emit(self.listing.scrolled)

    def _bring_into_view(self, index: int) -> None:
        top = self._grid.place(index)[1]
        lowest = top + self._grid.step + _BOTTOM_MARGIN - self._height
        if index == self.count - 1:  # with the divider that may follow it
            lowest = self.content_height - self._height
        self._scroll(min(max(self.listing.scrolled, lowest), top))

    def _show_selection(self) -> None:
        selection = self.listing.selection
        self.cursor = -1 if selection.cursor is None else selection.cursor
        self.selected = len(selection.chosen)
        self._describe_selection()
        self._fill_soon.start()

    @Slot()
    def _describe_selection(self) -> None:
        current = self.tiles.get(self.listing.keys[self.cursor]) if self.cursor >= 0 else None
        only = self.tiles.get(*self.listing.selection.chosen) if self.selected == 1 else None
        self.on_stack = bool(current and len(current.files) > 1)
        self.selected_name = display.file_name(only.path) if only else ""

    @Slot()
    def _fill(self) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        listing, grid, top = self.listing, self._grid, self.listing.scrolled
        in_view = grid.between(top, top + self._height)
        near = grid.between(top - grid.step, top + self._height + grid.step)
        order = [*in_view, *(index for index in near if index not in in_view)]
        wanted = {listing.keys[index]: index for index in order if self._width > 0}
        self.pool.keep_only(wanted)
        self.tiles.want(list(wanted))
        self._show_month(grid.row_at(top + grid.step / 2).start)

        pixels = self.tile_size * self._pixel_ratio
        renderings: list[Rendering] = []
        for key, index in wanted.items():
            cell = self.pool.cell(key)
            before = cell.index, cell.tile, cell.thumbnail
            cell.show(self.tiles.get(key))
            cell.left, cell.top = grid.place(index)
            cell.index, cell.selected = index, key in listing.selection.chosen
            renderings += cell.fill(self._previews, pixels, self._preferences.crops_only)
            # Only a turn that changed something may end early, so that every turn gets further.
            if time.perf_counter() > deadline and before != (index, cell.tile, cell.thumbnail):
                self._fill_soon.start()
                renderings = []
                break
        pictures = [tile.picture for key in wanted if (tile := self.tiles.get(key))]
        self._previews.want(pictures, renderings)
        self.showing.emit(pictures)
        if grid.count and near.stop + 2 * grid.columns >= grid.count:
            self.near_end.emit()

    def _show_month(self, index: int) -> None:
        if months := self.listing.months:
            month = months[bisect_right(months, index, key=lambda start: start[0]) - 1][1]
            self.month = display.when(datetime(month.year, month.month, 15), "MMMM yyyy")
        else:
            self.month = ""
