"""Selecting as in a file manager."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)


@dataclass
class Selection(Generic[K]):
    chosen: set[K] = field(default_factory=set)
    cursor: int | None = None  # the tile that the keyboard acts on
    anchor: int | None = None  # the fixed end of a Shift range

    def pick(self, keys: Sequence[K], index: int, *, toggle: bool, extend: bool) -> None:
        """A click on a tile, with Ctrl for `toggle` and Shift for `extend`."""
        if extend and self.anchor is not None:
            first, last = sorted((self.anchor, index))
            self.chosen = (self.chosen if toggle else set()).union(keys[first : last + 1])
        else:
            self.chosen = self.chosen ^ {keys[index]} if toggle else {keys[index]}
            self.anchor = index
        self.cursor = index

    def carried_over(self, old: Sequence[K], new: Sequence[K]) -> "Selection[K]":
        """The same tiles in a refreshed listing, less those that have gone."""

        def moved(index: int | None) -> int | None:
            try:
                return None if index is None else new.index(old[index])
            except ValueError:
                return None

        chosen = self.chosen.intersection(new) if self.chosen else set()
        return Selection(chosen, moved(self.cursor), moved(self.anchor))
