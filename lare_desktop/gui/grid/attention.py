"""Whether the user may be about to click a tile, which must then stay where it is."""

from PySide6.QtCore import Signal, Slot

from lare_desktop.gui.grid.gallery import Gallery
from lare_desktop.gui.view_model import ViewModel

_LEFT_MILLISECONDS = 500  # a pointer that overshoots the grid is back sooner


class Attention(ViewModel):
    lapsed = Signal()  # it may have turned from the tiles

    def __init__(self, gallery: Gallery) -> None:
        super().__init__()
        self._gallery = gallery
        self._pointing = False
        self._leaving = self.timer(_LEFT_MILLISECONDS, self.lapsed)
        gallery.let_go.connect(self._leaving.start)

    @property
    def on_tiles(self) -> bool:
        gallery = self._gallery
        in_use = gallery.selected or gallery.cursor >= 0 or gallery.listing.scrolled > 0
        return bool(gallery.count and (in_use or self._pointing or self._leaving.isActive()))

    @Slot(bool)
    def point(self, at_grid: bool) -> None:
        """The pointer has moved over the grid, or has left it."""
        if self._pointing and not at_grid:
            self._leaving.start()
        self._pointing = at_grid

    @Slot()
    def typed(self) -> None:
        """The hand is off the mouse, so a pointer that was left on the grid means nothing."""
        self._pointing = False
