"""Terms of a search that are photos, or boxes drawn on them."""

from lare_desktop.core.arrays import Floats
from lare_desktop.method.calibration import Calibration
from lare_desktop.method.lexicon import Kinds
from lare_desktop.method.regions import named, unit
from lare_desktop.method.scoring import Evidence, Term
from lare_desktop.method.weights import Weights

_SPREADS_TO_SURE = 4  # from an ordinary photo to a sure match, as for a name


class PhotoExample(Term):
    """Photos that look like this one as a whole."""

    kinds = Kinds(scene=1)

    def __init__(self, vector: Floats, calibration: Calibration) -> None:
        self.whole_vector = self.region_vector = vector
        self.region_spread = calibration.patch_spread
        self.tail = calibration.tails["photo"]

    def scores(self, evidence: Evidence) -> Floats:
        return evidence.whole

    def whole_leads(self, evidence: Evidence) -> bool:
        return True


class RegionExample(Term):
    """Photos with a region like this one. The vector comes from `example_vector`."""

    weights = Weights(region=1)

    def __init__(self, vector: Floats, calibration: Calibration) -> None:
        self.whole_vector = self.region_vector = vector
        self.tail = calibration.tails["region"]
        self.region_spread = (self.tail.sure - self.tail.median) / _SPREADS_TO_SURE
        self._offset = float(vector @ calibration.region_centre)

    def scores(self, evidence: Evidence) -> Floats:
        return evidence.region - self._offset

    def whole_leads(self, evidence: Evidence) -> bool:
        return False


def example_vector(patch: Floats, calibration: Calibration) -> Floats:
    """Half what the patch looks like, and half what it would be called."""
    looks = (patch - calibration.region_centre) @ calibration.encoder
    names = named(looks @ calibration.coded_names.T) @ calibration.coded_names
    return unit(unit(looks) + unit(names)) @ calibration.encoder.T


def example_name(vector: Floats, calibration: Calibration) -> Floats:
    """The text vector of what an example would be called, by which the detector looks for it."""
    naming = (vector @ calibration.decoder) @ unit(calibration.coded_names).T
    return unit(named(naming / naming.std()) @ calibration.things)
