"""A second look at the parts of a photo that the first passed over."""

from typing import TYPE_CHECKING

from lare_desktop.core.errors import PhotoError
from lare_desktop.core.profile import PhotoVectors
from lare_desktop.indexing.analysers.encoding import EncodingAnalyser, checked
from lare_desktop.method.recipes import RECIPES
from lare_desktop.store import vectors
from lare_desktop.store.database import Database
from lare_desktop.store.records import Pictures

if TYPE_CHECKING:
    from lare_desktop.photos.photo import Photo


class Crops(EncodingAnalyser):
    name = "crops"
    purpose = "Finds smaller things"
    after = ("vectors",)

    @property
    def cost(self) -> float:
        return RECIPES[self.settings.method].crops

    @property
    def suits_method(self) -> bool:
        return self.cost > 0

    @property
    def finished(self) -> Pictures:
        return vectors.pictures_with(self.profile_id, refined=True)

    def load(self, db: Database, device: str) -> None:
        super().load(db, device)
        self.short_side = self.encoder.crop_side

    def run(self, db: Database, photo: "Photo", picture: int | None) -> PhotoVectors:
        assert self.profile_id
        first = vectors.read_vectors(db, self.profile_id, picture)
        if first is None:
            raise PhotoError("its vectors are missing or damaged; `lare doctor` mends that")
        return checked(self.encoder.second_stage(photo, first))
