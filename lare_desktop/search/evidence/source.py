"""What every source of evidence gives: pictures with scores, and marks that show why."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from lare_desktop.core.arrays import Ids
from lare_desktop.core.geometry import Box
from lare_desktop.store.search_reads import ShownFile


class Marks(NamedTuple):
    why: str  # the kind of evidence, as in a result's `why`
    boxes: tuple[Box, ...] = ()  # best first
    scene: bool = True  # the whole photo matched, so its boxes are not drawn
    is_certain: bool = False  # its boxes were read or tagged, and so come before those of looks


class Hit(NamedTuple):
    picture: int
    score: float
    match: bool
    source: "Source | None" = None  # None where nothing was asked but filters
    files: tuple[int, ...] | None = None  # those that matched, unless every copy does

    def covers(self, file: ShownFile) -> bool:
        return self.files is None or file.id in self.files


class Source(Protocol):
    """The evidence of one kind for one query, among the pictures that pass its filters."""

    def by_score(self) -> Iterator[Hit]:
        """Best first, and so the matches before the others."""

    def matches_among(self, ordered: Ids) -> Iterator[Hit]:
        """The matches, in the order of these pictures."""

    def hits(self, pictures: Ids | list[int]) -> list[Hit]:
        """In the order given, less those of which it knows nothing."""

    def marks(self, file: ShownFile) -> list[Marks]:
        """Strongest first. They are worked out only for the hits that are shown."""
