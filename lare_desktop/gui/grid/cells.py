"""The few reusable cells that show whichever tiles are in view."""

import math
from collections.abc import Collection

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel

from lare_desktop.core.geometry import WHOLE
from lare_desktop.core.results import Result
from lare_desktop.gui import display
from lare_desktop.gui.grid.framing import Framing, frame
from lare_desktop.gui.grid.listing import Key, boxes_of, matches_as_a_whole
from lare_desktop.gui.grid.previews import Previews, Rendering
from lare_desktop.gui.view_model import ViewModel, shown

_THUMBNAIL_SUFFICES = 360  # device pixels along a tile's side, which is about a thumbnail's
_LONGEST_IN_TILES = 4  # of a panorama, most of which the tile cuts off
_SIZE_STEP = 256  # renderings come in few sizes, so that resizing the window reuses them


class Cell(ViewModel):
    index = shown(-1)  # -1 while the cell is spare
    left = shown(0)
    top = shown(0)
    selected = shown(False)
    name = shown("")
    folder = shown("")
    date = shown("")
    online = shown(True)
    files = shown(0)
    scene = shown(False)
    # In fractions of the tile; see Framing.
    photo = shown(QRectF())
    box = shown(QRectF())
    inset = shown(QRectF())
    inset_square = shown(QRectF())
    zoomed_photo = shown(QRectF())
    zoomed_crop = shown(QRectF())
    thumbnail = shown("")
    sharp_photo = shown("")
    sharp_crop = shown("")

    def __init__(self) -> None:
        super().__init__()
        self.tile: Result | None = None
        self._framing = Framing(WHOLE)

    def show(self, tile: Result | None) -> None:
        if tile == self.tile:
            return
        before, self.tile = self.tile, tile
        self.sharp_crop = ""
        if not (before and tile and before.picture == tile.picture):
            self.thumbnail = self.sharp_photo = ""
        if tile is None:
            return
        self._framing = framing = frame(tile.width, tile.height, next(iter(boxes_of(tile)), None))
        self.name, self.date = display.file_name(tile.path), display.when(tile.date)
        self.folder = display.parent_folder(tile.path)
        self.online, self.files = tile.online, len(tile.files)
        self.scene = matches_as_a_whole(tile)
        self.photo, self.box = display.rect(framing.photo), display.rect(framing.box)
        self.inset, self.inset_square = map(display.rect, (framing.inset, framing.inset_square))
        self.zoomed_photo = display.rect(framing.zoomed_photo)
        self.zoomed_crop = display.rect(framing.crop.within(framing.zoomed_photo))

    def fill(self, previews: Previews, pixels: float, crops_only: bool) -> list[Rendering]:
        """Takes the best pixels at hand for a tile of that size. Returns what would be sharper."""
        if not (tile := self.tile):
            return []
        framing, wanted = self._framing, []
        self.thumbnail = previews.thumbnails.get(tile.picture) or self.thumbnail
        crop_fills_tile = bool(framing.box) and crops_only
        if crop_fills_tile or framing.inset:
            wanted.append(Rendering(tile, framing.crop, _stepped(pixels)))
            self.sharp_crop = previews.renderings.get(wanted[-1].key) or self.sharp_crop
        if pixels > _THUMBNAIL_SUFFICES and not crop_fills_tile:
            longest = pixels * min(
                max(framing.photo.width, framing.photo.height), _LONGEST_IN_TILES
            )
            wanted.append(Rendering(tile, WHOLE, _stepped(longest)))
            self.sharp_photo = previews.renderings.get(wanted[-1].key) or self.sharp_photo
        return wanted if tile.online else []


class CellPool(QStandardItemModel):
    """A tile keeps its cell for as long as it stays in view, so a refresh does not flicker."""

    def __init__(self) -> None:
        super().__init__()
        self.in_use: dict[Key, Cell] = {}
        self._spare: list[Cell] = []
        self.setItemRoleNames({Qt.ItemDataRole.UserRole: b"cell"})  # type: ignore[dict-item]

    def keep_only(self, keys: Collection[Key]) -> None:
        for key in [key for key in self.in_use if key not in keys]:
            cell = self.in_use.pop(key)
            cell.index = -1
            self._spare.append(cell)

    def cell(self, key: Key) -> Cell:
        if key not in self.in_use:
            self.in_use[key] = self._spare.pop() if self._spare else self._new_cell()
        return self.in_use[key]

    def _new_cell(self) -> Cell:
        cell, row = Cell(), QStandardItem()
        cell.setParent(self)
        row.setData(cell, Qt.ItemDataRole.UserRole)
        self.appendRow(row)
        return cell


def _stepped(pixels: float) -> int:
    return math.ceil(pixels / _SIZE_STEP) * _SIZE_STEP
