"""The words that can be read in a picture, each with its box."""

from typing import TYPE_CHECKING

from lare_desktop.core.words import packed
from lare_desktop.indexing.analysers.base import Analyser
from lare_desktop.store import text
from lare_desktop.store.database import Database

if TYPE_CHECKING:
    from lare_desktop.photos.photo import Photo


class Text(Analyser):
    name = text.ANALYSER
    version = text.VERSION
    purpose = "Reads the words in photos"
    short_side = 768  # a page's small print stays legible, and `objects` asks for as much

    def load(self, db: Database, device: str) -> None:
        from lare_desktop.models.reading.reader import Reader

        self._reader = Reader()

    def run(self, db: Database, photo: "Photo", picture: int | None) -> bytes:
        return packed(self._reader.read(photo.pixels()))
