"""The detector's boxes, which fit things closely and add to the evidence for them."""

from typing import TYPE_CHECKING

from lare_desktop.indexing.analysers.base import Analyser
from lare_desktop.method import objects
from lare_desktop.method.recipes import RECIPES
from lare_desktop.models.catalogue import DETECTOR, list_models
from lare_desktop.store.database import Database

if TYPE_CHECKING:
    from lare_desktop.photos.photo import Photo


class Objects(Analyser):
    name = objects.NAME
    version = objects.VERSION
    purpose = "Draws boxes that fit, and finds more small things"

    @property
    def suits_method(self) -> bool:
        """The baselines stay as they were published."""
        return RECIPES[self.settings.method].regions > 0

    @property
    def model(self) -> str:
        return DETECTOR.id

    @property
    def cost(self) -> float:
        costs = {it.id: it.relative_cost for it in list_models()}
        return DETECTOR.relative_cost / costs.get(self.settings.model, 1.0)

    def load(self, db: Database, device: str) -> None:
        from lare_desktop.models.run.object_finder import ObjectFinder

        self._finder = ObjectFinder(device)
        self.short_side = self._finder.short_side

    def run(self, db: Database, photo: "Photo", picture: int | None) -> bytes:
        return self._finder.find(photo)
