"""From a query's cosines with a photo to one score."""

from typing import NamedTuple

import numpy as np

from lare_desktop.core.vectors import Floats
from lare_desktop.method.definition import Definition


class Evidence(NamedTuple):
    """For each of many photos."""

    whole: Floats  # the product of the term's whole-photo vector with the photo's
    region: Floats  # the largest product of its region vector with one of the photo's regions
    hubness: Floats
    refined: Floats  # 1 after stage two, else 0


class Term:
    def __init__(self, vector: Floats, definition: Definition) -> None:
        self._recipe = definition.recipe
        self.whole_vector = vector
        self.region_vector = vector - (
            0.5 * definition.calibration.text_centre if self._recipe.regions else 0
        )

    def scores(self, evidence: Evidence) -> Floats:
        if self._recipe.regions:
            return evidence.whole - 0.5 * evidence.hubness + evidence.region
        share = np.clip(2 * (evidence.region - evidence.whole), 0, 0.5) * (
            evidence.whole < self._recipe.tau
        )
        return (1 - share) * evidence.whole + share * evidence.region

    def cut_off(self, best: float, photos: int) -> float:
        return best - 0.04

    def is_scene(self, evidence: Evidence) -> bool:
        return False
