"""A profile's definition as it is stored: its recipe as a line of JSON, then its calibration."""

import json
from dataclasses import asdict, dataclass

from lare_desktop.core.profile import Profile
from lare_desktop.method.calibration import Calibration
from lare_desktop.method.recipes import Recipe


@dataclass(frozen=True)
class Definition:
    weights_id: str
    recipe: Recipe
    calibration: Calibration

    def to_bytes(self) -> bytes:
        heading = json.dumps({"weights_id": self.weights_id, "recipe": asdict(self.recipe)})
        return heading.encode() + b"\n" + self.calibration.to_bytes()

    @staticmethod
    def of(profile: Profile) -> "Definition":
        line, _, arrays = profile.definition.partition(b"\n")
        heading = json.loads(line)
        recipe = Recipe(**heading["recipe"])
        return Definition(heading["weights_id"], recipe, Calibration.from_bytes(arrays))
