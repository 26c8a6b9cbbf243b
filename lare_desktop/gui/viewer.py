"""One photo, large: its pixels at any zoom, its details and its overlays."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, QSizeF, Qt, Signal, Slot
from PySide6.QtGui import QColor, QImage

from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.core.metadata import Metadata
from lare_desktop.gui import display
from lare_desktop.gui.browser import Browser
from lare_desktop.gui.gallery import Gallery
from lare_desktop.gui.helper import Helpers
from lare_desktop.gui.image_cache import ImageCache
from lare_desktop.gui.jobs import browsing, originals, searching
from lare_desktop.gui.previews import Previews, Rendering
from lare_desktop.gui.search_box import SearchBox
from lare_desktop.gui.tiles import Tile
from lare_desktop.gui.view_model import Record, ViewModel, shown

_OVERVIEW_PIXELS = 2560  # zoomed in further, the part in view is rendered from the original
_HEAT_PIXELS = 192


class Viewer(ViewModel):
    photo_changed = Signal()

    open = shown(False)
    name = shown("")
    caption = shown("")
    size = shown(QSizeF(1, 1))
    files = shown(0)
    box = shown(QRectF())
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
        helpers: Helpers,
        gallery: Gallery,
        browser: Browser,
        search: SearchBox,
        previews: Previews,
        scratch: Path,
    ) -> None:
        super().__init__()
        self._helpers, self._gallery, self._browser = helpers, gallery, browser
        self._search, self._previews = search, previews
        self._tile: Tile | None = None
        self._images = ImageCache(scratch)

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

    def _show(self, tile: Tile) -> None:
        def show_thumbnail(url: str) -> None:
            if self._tile is tile:
                self.thumbnail = url

        self._clear()
        self._tile = tile
        self._browser.hold(True)
        self._search.remember()
        self.name, self.caption = display.file_name(tile.path), display.when(tile.date)
        self.size, self.files = QSizeF(tile.width, tile.height), len(tile.files)
        self.box, self.scene = display.rect(tile.box), tile.scene
        self.has_query = self._gallery.kind == "results"
        self.heat_shown = self.heat_shown and self.has_query
        self._previews.with_thumbnail(tile.picture, show_thumbnail)
        self._helpers.catalogue.submit(
            partial(browsing.details, tile.path),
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
        self._helpers.originals.cancel("overview")
        self._helpers.originals.cancel("close-up")
        self._helpers.catalogue.cancel("details")
        self._helpers.search.cancel("heat")
        self.thumbnail = self.overview = self.close_up = self.heat = self.problem = ""
        self.regions = []

    def _fail(self, problem: str) -> None:
        self.problem = self.tr("Can’t read the original: {}").format(display.printable(problem))

    def _render(self, rendering: Rendering, topic: str, use: Callable[[str], None]) -> None:
        if url := self._images.get(rendering.key):
            self._helpers.originals.cancel(topic)
            use(url)
        else:
            self._helpers.originals.submit(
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

    def _show_details(
        self, tile: Tile, found: tuple[Metadata, str | None, int, tuple[Box, ...]]
    ) -> None:
        about, place, size, regions = found
        self.regions = [display.rect(region) for region in regions]
        self.caption = "  ·  ".join(filter(None, (display.when(tile.date), place)))
        position = ""
        if about.latitude is not None and about.longitude is not None:
            position = f"{about.latitude:.4f}, {about.longitude:.4f}"
        pixels = f"{about.width} × {about.height}"
        clock = display.when(tile.date, "dddd, HH:mm") if about.taken else self.tr("File date")
        rows = [
            ("taken", display.when(tile.date), clock),
            ("place", place or position, position if place else ""),
            ("camera", display.printable(about.camera or ""), ""),
            ("type", pixels, f"{about.format.upper()}  ·  {display.data_size(size)}"),
            ("folder", display.file_name(tile.path), display.parent_folder(tile.path)),
        ]
        self.details = [
            {"icon": icon, "title": title, "text": text} for icon, title, text in rows if title
        ]

    def _fetch_heat(self) -> None:
        if self._tile and self.heat_shown and not self.heat:
            job = partial(searching.heat_map, self._tile.picture, self._browser.question)
            self._helpers.search.submit(job, self._show_heat, topic="heat")

    def _show_heat(self, heat: tuple[bytes, int, int] | None) -> None:
        if heat:
            self.heat = _heat_url(*heat)
        else:
            self.problem = self.tr("There is no heat map: this photo was indexed without regions.")


def _heat_url(grey: bytes, width: int, height: int) -> str:
    """A veil that is dark where the query fits least and glows where it fits best."""
    smooth = QImage(grey, width, height, width, QImage.Format.Format_Grayscale8).scaled(
        _HEAT_PIXELS, _HEAT_PIXELS, mode=Qt.TransformationMode.SmoothTransformation
    )
    veil = smooth.convertToFormat(QImage.Format.Format_Grayscale8)
    veil.reinterpretAsFormat(QImage.Format.Format_Indexed8)
    veil.setColorTable([_heat_colour(level / 255) for level in range(256)])
    png = QBuffer()
    veil.save(png, "PNG")  # type: ignore[call-overload]
    return display.image_url(bytes(png.data().data()), "png")


def _heat_colour(heat: float) -> int:
    glow = heat**2
    return QColor.fromRgbF(glow, 0.66 * glow**1.5, 0.04, 0.62 - 0.14 * glow).rgba()
