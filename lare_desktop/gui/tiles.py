"""What the grid lists: tiles, and listings of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal

from lare_desktop.core.geometry import Box
from lare_desktop.gui.selection import Selection

# Names a tile across refreshes: a file's id in the timeline, and the stack's paths elsewhere.
Key = int | tuple[str, ...]


@dataclass(frozen=True)
class Tile:
    files: tuple[str, ...]  # the stack, the shown file first; as strings, which unpickle quickly
    picture: int
    width: int
    height: int
    date: datetime | None
    online: bool
    box: Box | None = None  # None when the whole scene matched, or nothing was searched for
    scene: bool = False
    match: bool = True

    @property
    def path(self) -> str:
        return self.files[0]


@dataclass
class Listing:
    kind: Literal["timeline", "results", "stack", "duplicates"] = "timeline"
    keys: Sequence[Key] = ()
    # Results bring their tiles along. Other listings' tiles are fetched as they come into view.
    tiles: dict[Key, Tile] = field(default_factory=dict)
    months: Sequence[tuple[int, date]] = ()  # where each month of the timeline starts
    divider: int | None = None  # how many tiles lie above the end of the good matches
    selection: Selection[Key] = field(default_factory=Selection)
    scrolled: float = 0.0

    def position(self, key: Key | None) -> int | None:
        try:
            return None if key is None else self.keys.index(key)
        except ValueError:
            return None
