"""What the grid lists. Each of its tiles shows a Result."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal

from lare_desktop.core.geometry import Box
from lare_desktop.core.results import Result
from lare_desktop.gui.grid.selection import Selection

# Names a tile across refreshes: a file's id in the timeline, and the stack's paths elsewhere.
# Those are strings, which unpickle quickly.
Key = int | tuple[str, ...]

UNDATED = datetime.min  # of a file of a stack that has no capture time


def boxes_of(result: Result) -> tuple[Box, ...]:
    """The boxes to draw, best first. A scene has none."""
    return () if result.scene or not result.box else result.boxes or (result.box,)


def matches_as_a_whole(result: Result) -> bool:
    """One that only its name or a tag matched has no box either, but its scene does not match."""
    return result.scene and "looks" in result.why


@dataclass
class Listing:
    kind: Literal["timeline", "results", "stack", "duplicates"] = "timeline"
    keys: Sequence[Key] = ()
    # Results bring their tiles along. Other listings' tiles are fetched as they come into view.
    tiles: dict[Key, Result] = field(default_factory=dict)
    months: Sequence[tuple[int, date]] = ()  # where each month of the timeline starts
    divider: int | None = None  # how many tiles lie above the end of the good matches
    selection: Selection[Key] = field(default_factory=Selection)
    scrolled: float = 0.0

    def position(self, key: Key | None) -> int | None:
        try:
            return None if key is None else self.keys.index(key)
        except ValueError:
            return None
