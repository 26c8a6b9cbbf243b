"""One photo, large: its pixels at any zoom, its details and its overlays."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSizeF, Signal, Slot

from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.core.results import Result
from lare_desktop.core.status import PhotoInfo
from lare_desktop.core.text import printable
from lare_desktop.gui import display
from lare_desktop.gui.grid.browser import Browser
from lare_desktop.gui.grid.gallery import Gallery
from lare_desktop.gui.grid.listing import boxes_of, matches_as_a_whole
from lare_desktop.gui.grid.previews import Previews, Rendering
from lare_desktop.gui.image_cache import ImageCache
from lare_desktop.gui.processes.jobs import originals, searching
from lare_desktop.gui.processes.processes import Processes
from lare_desktop.gui.processes.serving import library_call
from lare_desktop.gui.search.search_box import SearchBox
from lare_desktop.gui.view_model import Record, ViewModel, shown
from lare_desktop.gui.viewer.details import detail_rows
from lare_desktop.gui.viewer.heat import heat_url

# Fills most screens. Zoomed in further, the part in view is rendered from the original.
_OVERVIEW_PIXELS = 2560


class Viewer(ViewModel):
    photo_changed = Signal()

    open = shown(False)
    name = shown("")
    caption = shown("")
    size = shown(QSizeF(1, 1))
    files = shown(0)
    boxes = shown(list[QRectF]())  # every place that matched, best first
    scene = shown(False)
    thumbnail = shown("")
    overview = shown("")
    close_up = shown("")
    close_up_area = shown(QRectF())
    problem = shown("")
    details = shown(list[Record]())  # {icon, title, text}
    regions = shown(list[QRectF]())
    regions_shown = shown(False)
    heat = shown("")
    heat_shown = shown(False)
    has_query = shown(False)

    def __init__(
        self,
        processes: Processes,
        gallery: Gallery,
        browser: Browser,
        search: SearchBox,
        previews: Previews,
        copies: Path,
    ) -> None:
        super().__init__()
        self._processes, self._gallery, self._browser = processes, gallery, browser
        self._search, self._previews = search, previews
        self._tile: Result | None = None
        self._images = ImageCache(copies)

    @Slot()
    def show_current(self) -> None:
        """The photo in view is the selection, so that copying and exporting take that one."""
        self._gallery.move("nowhere")
        self._gallery.with_current(self._show)

    @Slot()
    def close(self) -> None:
        self.open, self._tile = False, None
        self._clear()
        self._browser.hold(False)
        self._previews.hold(False)

    @Slot(str)
    def step(self, direction: str) -> None:
        before = self._gallery.cursor
        self._gallery.move(direction)
        if self._gallery.cursor != before:
            self.show_current()

    @Slot(QRectF, float)
    def look_at(self, area: QRectF, photo_pixels: float) -> None:
        """That area is in view, at a zoom where the photo's long side has so many pixels."""
        tile, region = self._tile, display.box_of(area)
        if not (tile and tile.online and region.area):
            return
        longest = max(tile.width, tile.height)
        if min(photo_pixels, longest) > _OVERVIEW_PIXELS:
            in_view = max(region.width * tile.width, region.height * tile.height)
            close_up = Rendering(tile, region, round(in_view * photo_pixels / longest))
            self._images.get(Rendering(tile, WHOLE, _OVERVIEW_PIXELS).key)  # it is still in use
            self._render(close_up, "close-up", partial(self._show_close_up, region))

    @Slot(QRectF)
    def find_part(self, area: QRectF) -> None:
        if self._tile and (box := display.box_of(area)).area:
            self._search.find_like_tile(self._tile, box)
            self.close()

    @Slot()
    def find_similar(self) -> None:
        self._gallery.with_current(self._search.find_like_tile)
        self.close()

    @Slot()
    def toggle_regions(self) -> None:
        self.regions_shown = not self.regions_shown

    @Slot()
    def toggle_heat(self) -> None:
        self.heat_shown = self.has_query and not self.heat_shown
        self._fetch_heat()

    def _show(self, tile: Result) -> None:
        def show_thumbnail(url: str) -> None:
            if self._tile is tile:
                self.thumbnail = url

        self._clear()
        self._tile = tile
        self._browser.hold(True)
        self._previews.hold(True)
        self._search.remember()
        self.name, self.caption = display.file_name(tile.path), display.when(tile.date)
        self.size, self.files = QSizeF(tile.width, tile.height), len(tile.files)
        self.boxes = [display.rect(box) for box in boxes_of(tile)]
        self.scene = matches_as_a_whole(tile)
        self.has_query = self._gallery.kind == "results"
        self.heat_shown = self.heat_shown and self.has_query
        self._previews.with_thumbnail(tile.picture, show_thumbnail)
        self._processes.library.submit(
            library_call("photo", tile.path),
            partial(self._show_details, tile),
            self._fail,
            "details",
        )
        if tile.online:
            self._render(Rendering(tile, WHOLE, _OVERVIEW_PIXELS), "overview", self._show_overview)
        else:
            self.problem = self.tr("This photo’s drive is offline, so this is a small preview.")
        self._fetch_heat()
        self.open = True
        self.photo_changed.emit()

    def _clear(self) -> None:
        self._processes.originals.cancel("overview")
        self._processes.originals.cancel("close-up")
        self._processes.library.cancel("details")
        self._processes.search.cancel("heat")
        self.thumbnail = self.overview = self.close_up = self.heat = self.problem = ""
        self.regions = []

    def _fail(self, problem: str) -> None:
        self.problem = self.tr("Can’t read the original: {}").format(printable(problem))

    def _render(self, rendering: Rendering, topic: str, use: Callable[[str], None]) -> None:
        if url := self._images.get(rendering.key):
            self._processes.originals.cancel(topic)
            use(url)
        else:
            self._processes.originals.submit(
                partial(originals.render, *rendering),
                lambda jpeg: use(self._images.put(rendering.key, jpeg)),
                self._fail,
                topic,
            )

    def _show_overview(self, url: str) -> None:
        self.overview = url

    def _show_close_up(self, region: Box, url: str) -> None:
        self.close_up = ""
        self.close_up_area, self.close_up = display.rect(region), url

    def _show_details(self, tile: Result, photo: PhotoInfo) -> None:
        self.regions = [display.rect(region) for region in photo.regions]
        self.caption = "  ·  ".join(filter(None, (display.when(tile.date), photo.place)))
        self.details = detail_rows(photo, tile.date)

    def _fetch_heat(self) -> None:
        if self._tile and self.heat_shown and not self.heat:
            job = partial(searching.heat_map, self._tile.picture, self._browser.request)
            self._processes.search.submit(job, self._show_heat, topic="heat")

    def _show_heat(self, heat: tuple[bytes, int, int] | None) -> None:
        if heat:
            self.heat = heat_url(*heat)
        else:
            self.problem = self.tr("There is no heat map: this photo was indexed without regions.")
