"""The grid's pixels: thumbnails at once, then sharper renderings from the originals."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal

from lare_desktop.core.geometry import Box
from lare_desktop.core.results import Result
from lare_desktop.gui.image_cache import ImageCache
from lare_desktop.gui.processes.jobs import browsing, originals
from lare_desktop.gui.processes.processes import Processes
from lare_desktop.gui.view_model import ViewModel

_BATCH = 24  # about a screenful, whose files are written within one frame
_SETTLE_MILLISECONDS = 300  # tiles that leave sooner, in scrolling or typing, are not decoded
_TOPIC = "tile"


class Rendering(NamedTuple):
    tile: Result
    region: Box
    longest: int

    @property
    def key(self) -> Hashable:
        return self.tile.picture, self.region, self.longest


class Previews(ViewModel):
    """Fetches only what is wanted now, so tiles that were scrolled past cost nothing."""

    arrived = Signal()

    def __init__(self, processes: Processes, copies: Path) -> None:
        super().__init__()
        self._processes = processes
        self.thumbnails = ImageCache(copies)
        self.renderings = ImageCache(copies)
        self._fetching = self._held = False
        self._rendering: Rendering | None = None  # the one under way
        self._wanted: Sequence[Rendering] = ()
        self._waiting: list[Rendering] = []
        self._settled = self.timer(_SETTLE_MILLISECONDS, self._render_next)

    def want(self, pictures: Sequence[int], renderings: Sequence[Rendering]) -> None:
        missing = [picture for picture in pictures if picture not in self.thumbnails][:_BATCH]
        if missing and not self._fetching:
            self._fetching = True
            self._processes.library.submit(
                partial(browsing.thumbnails, missing),
                self._keep_thumbnails,
                lambda _: self._keep_thumbnails(dict.fromkeys(missing)),
            )
        if renderings != self._wanted:
            self._wanted, self._waiting = renderings, list(renderings)
            self._settled.start()

    def hold(self, held: bool) -> None:
        """The viewer's photo never waits for a tile's, whose drive may hang."""
        self._held, self._waiting = held, list(self._wanted)
        self._render_next()

    def with_thumbnail(self, picture: int, use: Callable[[str], object]) -> None:
        def keep(found: dict[int, bytes | None]) -> None:
            use(self.thumbnails.put(picture, found[picture]))

        if picture in self.thumbnails:
            use(self.thumbnails.get(picture))
        else:
            self._processes.library.submit(partial(browsing.thumbnails, [picture]), keep)

    def _keep_thumbnails(self, found: dict[int, bytes | None]) -> None:
        self._fetching = False
        for picture, jpeg in found.items():
            self.thumbnails.put(picture, jpeg)
        self.arrived.emit()

    def _render_next(self) -> None:
        if self._held or self._rendering not in self._wanted:
            self._processes.originals.cancel(_TOPIC)
            self._rendering = None
        if self._held or self._rendering or self._settled.isActive():
            return
        self._waiting = [each for each in self._waiting if each.key not in self.renderings]
        if self._waiting:
            self._rendering = wanted = self._waiting.pop(0)
            keep = partial(self._keep_rendering, wanted)
            # A file that cannot be read keeps its thumbnail; the viewer gives the reason.
            self._processes.originals.submit(
                partial(originals.render, *wanted), keep, lambda _: keep(None), _TOPIC
            )

    def _keep_rendering(self, rendering: Rendering, jpeg: bytes | None) -> None:
        self._rendering = None
        self.renderings.put(rendering.key, jpeg)
        self.arrived.emit()
        self._render_next()
