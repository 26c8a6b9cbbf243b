"""Where each tile of the grid lies, in pixels from the top of its content."""

import math
from dataclasses import dataclass
from functools import cached_property

GAP = 6  # parts the photos without framing them
DIVIDER_HEIGHT = 84  # a button, with a margin above and below


@dataclass(frozen=True)
class Grid:
    width: float = 0
    wanted_size: int = 1
    count: int = 0
    divider: int | None = None  # tiles from this one on start a new row, below the divider

    @cached_property
    def columns(self) -> int:
        return max(1, round((self.width + GAP) / (self.wanted_size + GAP)))

    @cached_property
    def step(self) -> int:
        """From one tile to the next. It is whole, so that every edge is sharp."""
        return max(int(self.width + GAP) // self.columns, GAP + 1)

    @cached_property
    def _above(self) -> int:
        return self.count if self.divider is None else self.divider

    @cached_property
    def divider_top(self) -> int:
        return math.ceil(self._above / self.columns) * self.step

    @cached_property
    def _lower_top(self) -> int:
        return self.divider_top + (0 if self.divider is None else DIVIDER_HEIGHT)

    @property
    def height(self) -> int:
        return self._lower_top + math.ceil((self.count - self._above) / self.columns) * self.step

    def place(self, index: int) -> tuple[int, int]:
        first, top = (0, 0) if index < self._above else (self._above, self._lower_top)
        row, column = divmod(index - first, self.columns)
        return column * self.step, top + row * self.step

    def row_at(self, y: float) -> range:
        """The tiles of the row at that height, or else of the nearest row."""
        if y < self._lower_top and self._above:
            first, end, top = 0, self._above, 0
        elif self.count > self._above:
            first, end, top = self._above, self.count, self._lower_top
        else:
            first, end, top = 0, self.count, 0
        row = max(min(int((y - top) // self.step), (end - first - 1) // self.columns), 0)
        start = first + row * self.columns
        return range(start, min(start + self.columns, end))

    def between(self, top: float, bottom: float) -> range:
        return range(self.row_at(top).start, self.row_at(bottom).stop)

    def rows_away(self, index: int, rows: int) -> int:
        """The tile that many rows down (or up), in the same column if that row reaches it."""
        x, y = self.place(index)
        target = y + rows * self.step
        if rows > 0 and target >= self.divider_top:
            target = max(target, self._lower_top)
        row = self.row_at(target)
        return row[min(x // self.step, len(row) - 1)]
