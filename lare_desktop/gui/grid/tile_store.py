"""Tiles for keys, fetched on demand, so that a listing of any length takes little memory."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from lare_desktop.core.results import Result
from lare_desktop.gui.grid.listing import Key, Listing
from lare_desktop.gui.processes.job_process import JobProcess
from lare_desktop.gui.processes.jobs import browsing

_KEPT = 4000  # many screens of the smallest tiles, in a few megabytes
_BATCH = 500  # few enough that thumbnails get a turn while a large selection is fetched


class TileStore(QObject):
    arrived = Signal()

    def __init__(self, process: JobProcess) -> None:
        super().__init__()
        self._process = process
        self._listing = Listing()
        self._fresh: dict[Key, Result | None] = {}
        self._stale: dict[Key, Result | None] = {}  # shown until their fresh ones arrive
        self._fetching = False

    def use(self, listing: Listing) -> None:
        self._listing = listing
        self._retire()

    def get(self, key: Key) -> Result | None:
        return self._listing.tiles.get(key) or self._fresh.get(key, self._stale.get(key))

    def want(self, keys: Sequence[Key]) -> None:
        def keep(found: dict[Key, Result | None]) -> None:
            self._fetching = False
            if len(self._fresh) > _KEPT:
                self._retire()
            self._fresh |= found
            self.arrived.emit()

        if (missing := self._missing(keys)) and not self._fetching:
            self._fetching = True
            job = partial(browsing.tiles, missing)
            self._process.submit(job, keep, lambda _: keep(dict.fromkeys(missing)))

    def resolve(self, keys: Sequence[Key], use: Callable[[list[Result]], object]) -> None:
        """Calls `use` with the tiles of all the keys: at once if they are at hand."""
        known = {**self._fresh, **self._listing.tiles}
        tiles: list[Result] = []

        def carry_on(start: int, found: dict[Key, Result | None]) -> None:
            for first in range(start, len(keys), _BATCH):
                batch = keys[first : first + _BATCH]
                if missing := [key for key in batch if key not in known and key not in found]:
                    job = partial(browsing.tiles, missing)
                    self._process.submit(job, partial(carry_on, first))
                    return
                tiles.extend(tile for key in batch if (tile := known.get(key) or found.get(key)))
            use(tiles)

        carry_on(0, {})

    def _missing(self, keys: Sequence[Key]) -> list[Key]:
        return [key for key in keys if key not in self._listing.tiles and key not in self._fresh]

    def _retire(self) -> None:
        if self._fresh:
            self._stale, self._fresh = self._fresh, {}
