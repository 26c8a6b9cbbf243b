"""The words that can be read in a picture, each with its box."""

from functools import cached_property
from typing import TYPE_CHECKING

from lare_desktop.core.words import packed
from lare_desktop.indexing.analysers.base import Analyser
from lare_desktop.store import text
from lare_desktop.store.database import Database

if TYPE_CHECKING:
    from lare_desktop.models.reading.reader import Reader
    from lare_desktop.photos.photo import Photo

_ICON = 64  # pixels a side, in which no word is legible


class Text(Analyser):
    name = text.ANALYSER
    version = text.VERSION
    purpose = "Reads the words in photos"
    short_side = 768  # a page's small print stays legible, and `objects` asks for as much

    def load(self, db: Database, device: str) -> None:
        """Left until a picture needs it."""

    def run(self, db: Database, photo: "Photo", picture: int | None) -> bytes:
        return packed(self._reader.read(photo.pixels()) if max(photo.size) > _ICON else [])

    @cached_property
    def _reader(self) -> "Reader":
        from lare_desktop.models.reading.reader import Reader

        return Reader()
