"""One pass over the whole photo, after which it is searchable."""

from typing import TYPE_CHECKING

from lare_desktop.core.profile import PhotoVectors
from lare_desktop.indexing.analysers.encoding import EncodingAnalyser, checked
from lare_desktop.store import vectors
from lare_desktop.store.database import Database
from lare_desktop.store.records import Pictures

if TYPE_CHECKING:
    from lare_desktop.photos.photo import Photo


class Vectors(EncodingAnalyser):
    name = "vectors"
    purpose = "Makes photos searchable"
    goes_first = True

    @property
    def finished(self) -> Pictures:
        return vectors.pictures_with(self.profile_id, refined=False)

    def run(self, db: Database, photo: "Photo", picture: int | None) -> PhotoVectors:
        return checked(self.encoder.first_stage(photo))
