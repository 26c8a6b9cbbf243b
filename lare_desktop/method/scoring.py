"""Terms of a search: how each turns its cosines with a photo into one score."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.method.calibration import Calibration
from lare_desktop.method.cut_off import Tail
from lare_desktop.method.recipes import Recipe
from lare_desktop.method.regions import named, unit

# Pairs give the value for a bare name, then for a full sentence.
_REGION_SHARE = (0.8, 0.15)
_SHARE_OF_BEST = (0.6, 0.7)
_HUBNESS_WEIGHT = 0.6
_TEXT_CENTRING = 0.85
_PARTS = 6
_PARTS_WEIGHT = 0.2
_REGION_LEAD = 0.5  # in spreads: on a tie, a region says more than the whole photo
_GATE_WIDTH = 4.0  # in spreads
_STAGE_GAP_WEIGHT = 1.5  # true matches gain more from stage two than the average photo


class Evidence(NamedTuple):
    """For each of many photos."""

    whole: Floats  # the term's `whole_vector` times the photo's
    region: Floats  # the most that its `region_vector` times one of the photo's regions gives
    parts: Floats  # the same for each of its `part_vectors`, summed
    hubness: Floats  # photos x 2
    refined: Floats  # 1 after stage two, else 0


class Term(ABC):
    whole_vector: Floats
    region_vector: Floats
    part_vectors: Sequence[Floats] = ()
    region_spread: float  # of the products with `region_vector`
    tail: Tail
    share_of_best = 0.0  # see `cut_off`

    @abstractmethod
    def scores(self, evidence: Evidence) -> Floats: ...

    @abstractmethod
    def whole_leads(self, evidence: Evidence) -> bool:
        """For one photo: whether it matches better as a whole than by any region."""


class _Text(Term):
    def __init__(self, vector: Floats, recipe: Recipe, calibration: Calibration, tails: str):
        self._recipe, self._calibration = recipe, calibration
        self.whole_vector = self.region_vector = vector
        self.region_spread = calibration.patch_spread
        # Names and sentences lie apart among text vectors, in every language.
        name, sentence = calibration.text_centres
        along = (vector - name) @ (sentence - name) / ((sentence - name) @ (sentence - name))
        sentence_share = float(np.clip((along - 0.1) / 0.8, 0, 1))
        self.blend = np.array([1 - sentence_share, sentence_share], np.float32)
        both = [calibration.tails[f"{tails} {kind}"] for kind in ("name", "sentence")]
        self.tail = Tail(*(self.blend @ both).tolist())
        self.share_of_best = float(self.blend @ _SHARE_OF_BEST)


class PublishedText(_Text):
    """The paper's score, on plain cosines. With no crops, it is the whole photo's cosine."""

    def __init__(self, vector: Floats, recipe: Recipe, calibration: Calibration) -> None:
        super().__init__(vector, recipe, calibration, "plain")

    def scores(self, evidence: Evidence) -> Floats:
        gain = evidence.region - evidence.whole
        share = (2 * gain).clip(0, 0.5) * (evidence.whole < self._recipe.tau)
        scores: Floats = evidence.whole + share * gain
        return scores

    def whole_leads(self, evidence: Evidence) -> bool:
        return bool(evidence.whole[0] >= evidence.region[0])


class CalibratedText(_Text):
    """The paper's gate, on evidence measured in spreads above what is usual for the model."""

    def __init__(self, vector: Floats, recipe: Recipe, calibration: Calibration) -> None:
        super().__init__(vector, recipe, calibration, "gated")
        self.region_vector = vector - _TEXT_CENTRING * (self.blend @ calibration.text_centres)
        if self.blend[1]:
            self.part_vectors = self._things_named(vector - self.blend @ calibration.text_centres)

    def _things_named(self, rest: Floats) -> list[Floats]:
        """The bank's things that best add up to a sentence. Each may match a region of its own."""
        directions, parts = self._calibration.name_directions, []
        for _ in range(_PARTS):
            amounts = directions @ rest
            parts.append(amounts.max() * directions[amounts.argmax()])
            rest = rest - parts[-1]
        return parts

    def scores(self, evidence: Evidence) -> Floats:
        whole, region = self._in_spreads(evidence)
        gate = (0.5 + (self._recipe.tau - whole) / _GATE_WIDTH).clip(0, 1)
        share = float(self.blend @ _REGION_SHARE) * gate
        parts = _PARTS_WEIGHT * self.blend[1] * evidence.parts / self._calibration.spread
        scores: Floats = whole + share * (region - whole).clip(min=0) + parts
        return scores

    def whole_leads(self, evidence: Evidence) -> bool:
        whole, region = self._in_spreads(evidence)
        return bool(whole[0] >= region[0])

    def _in_spreads(self, evidence: Evidence) -> tuple[Floats, Floats]:
        usual = self._calibration
        hubness = (evidence.hubness - usual.usual_hubness) * self.blend
        whole = evidence.whole - _HUBNESS_WEIGHT * (hubness[:, 0] + hubness[:, 1])
        region = evidence.region + _STAGE_GAP_WEIGHT * usual.stage_gap * (1 - evidence.refined)
        return (
            (whole - usual.usual_whole @ self.blend) / usual.spread,
            (region - usual.usual_region @ self.blend) / usual.spread + _REGION_LEAD,
        )


def text_term(vector: Floats, recipe: Recipe, calibration: Calibration) -> Term:
    return (CalibratedText if recipe.regions else PublishedText)(vector, recipe, calibration)


class PhotoExample(Term):
    """Photos that look like this one as a whole."""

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

    share_of_best = _SHARE_OF_BEST[0]

    def __init__(self, vector: Floats, calibration: Calibration) -> None:
        self.whole_vector = self.region_vector = vector
        self.tail = calibration.tails["region"]
        self.region_spread = (self.tail.sure - self.tail.median) / 4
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
