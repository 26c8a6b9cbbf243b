"""Albums as programs see them."""

from dataclasses import dataclass
from pathlib import Path

FAVOURITES = "Favourites"  # the album that always exists


@dataclass(frozen=True)
class Album:
    name: str
    files: tuple[Path, ...]  # where its photos are now, offline ones too, in the order added
    missing: tuple[Path, ...]  # where those that the library does not hold were last seen
