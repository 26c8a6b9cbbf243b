"""Terms of a search: how each turns its evidence from a photo into one score."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.method.calibration import Calibration
from lare_desktop.method.cut_off import Tail
from lare_desktop.method.lexicon import Kinds
from lare_desktop.method.objects.evidence import with_detections
from lare_desktop.method.recipes import Recipe
from lare_desktop.method.weights import CALIBRATING, Weights, weights_for

# Stored calibrations were measured with the next five, so they cannot change alone.
_HUBNESS_WEIGHT = 0.6  # all of it would also mark down photos that are merely full of things
_TEXT_CENTRING = 0.85  # of the mean text, which says nothing of where in a photo to look
_PARTS = 6  # a caption seldom names more things
_REGION_LEAD = 0.5  # in spreads: on a tie, a region says more than the whole photo
_GATE_WIDTH = 4.0  # in spreads: a sudden gate would reorder photos on either side of it
_STAGE_GAP_WEIGHT = 1.5  # true matches gain more from stage two than the average photo
_CLEAR_KIND = 0.1  # of the way from the mean name to the mean sentence: either varies this much
_NEGLIGIBLE = 0.02  # a weight that moves no score enough to pay for measuring its evidence
_WORTH_SECONDS = 0.5  # the same, where measuring means encoding photos


class Evidence(NamedTuple):
    """For each of many photos. What is left out counts as usual."""

    whole: Floats  # the term's `whole_vector` times the photo's
    region: Floats  # the most that its `region_vector` times one of the photo's regions gives
    parts: Floats  # the same for each of its `part_vectors`, summed
    hubness: Floats  # photos x 2
    refined: Floats  # 1 after stage two, else 0
    rivals: Floats | float = 0.0  # `Calibration.rivalry` of that best region
    background: Floats | float = 0.0  # the mean over the regions, less the mean patch's
    detected: Floats | None = None  # see `objects.evidence`. NaN where the detector has not been


class Term(ABC):
    whole_vector: Floats
    region_vector: Floats
    part_vectors: Sequence[Floats] = ()
    region_spread: float  # of the products with `region_vector`
    tail: Tail
    weights = Weights(region=0, share_of_best=0)
    kinds = Kinds(name=1)
    # A function, since it may load a network that photos without boxes have no use for.
    detector_query: Callable[[], Floats] | None = None

    @property
    def weighs_rivals(self) -> bool:
        return self.weights.rivals > _NEGLIGIBLE

    @property
    def weighs_detections(self) -> bool:
        return self.weights.thing > _NEGLIGIBLE

    @property
    def gains_by_closer_look(self) -> bool:
        return self.weights.thing > _WORTH_SECONDS

    @abstractmethod
    def scores(self, evidence: Evidence) -> Floats: ...

    @abstractmethod
    def whole_leads(self, evidence: Evidence) -> bool:
        """For one photo: whether it matches better as a whole than by any region."""


class _Text(Term):
    def __init__(
        self, vector: Floats, recipe: Recipe, calibration: Calibration, kinds: Kinds | None
    ) -> None:
        self._recipe, self._calibration = recipe, calibration
        self.whole_vector = self.region_vector = vector
        self.region_spread = calibration.patch_spread
        # Names and sentences lie apart among text vectors, in every language.
        name, sentence = calibration.text_centres
        along = (vector - name) @ (sentence - name) / ((sentence - name) @ (sentence - name))
        share = float(np.interp(along, (_CLEAR_KIND, 1 - _CLEAR_KIND), (0, 1)))
        self.blend = np.array([1 - share, share], np.float32)
        self.kinds = kinds or Kinds(name=1 - share, caption=share)
        self.weights = (
            weights_for(kinds) if kinds else Weights.mixed((1 - share, share), CALIBRATING)
        )

    def _tail(self, scores: str, sentence_share: float, bar: float) -> Tail:
        both = [self._calibration.tails[f"{scores} {kind}"] for kind in ("name", "sentence")]
        tail = Tail(*(np.array([1 - sentence_share, sentence_share]) @ both).tolist())
        return tail._replace(sure=tail.median + bar * (tail.sure - tail.median))


class PublishedText(_Text):
    """The paper's score, on plain cosines. With no crops, it is the whole photo's cosine."""

    def __init__(
        self, vector: Floats, recipe: Recipe, calibration: Calibration, kinds: Kinds | None
    ) -> None:
        super().__init__(vector, recipe, calibration, kinds)
        # Only nonsense raises the bar: no other weight bears on a plain cosine.
        self.tail = self._tail("plain", float(self.blend[1]), max(self.weights.bar, 1))
        self.weights = Weights.mixed(self.blend.tolist(), CALIBRATING)

    def scores(self, evidence: Evidence) -> Floats:
        gain = evidence.region - evidence.whole
        share = (2 * gain).clip(0, 0.5) * (evidence.whole < self._recipe.tau)
        scores: Floats = evidence.whole + share * gain
        return scores

    def whole_leads(self, evidence: Evidence) -> bool:
        return bool(evidence.whole[0] >= evidence.region[0])


class CalibratedText(_Text):
    """The paper's gate, on evidence measured in spreads above what is usual for the model."""

    def __init__(
        self, vector: Floats, recipe: Recipe, calibration: Calibration, kinds: Kinds | None
    ) -> None:
        super().__init__(vector, recipe, calibration, kinds)
        self.tail = self._tail("gated", self.weights.sentence, self.weights.bar)
        centre = self.blend @ calibration.text_centres
        self.region_vector = vector - _TEXT_CENTRING * centre
        self._usual_whole = float(calibration.usual_whole @ self.blend)
        self._commonness = (
            vector @ calibration.whole_centre - self._usual_whole
        ) / calibration.spread
        if self.weights.parts > _NEGLIGIBLE:
            self.part_vectors = self._things_named(vector - centre)
            counted_twice = self.weights.parts_as_whole * sum(self.part_vectors)
            self.whole_vector = vector - counted_twice
            self._usual_whole -= float(counted_twice @ calibration.whole_centre)

    def _things_named(self, rest: Floats) -> list[Floats]:
        """The bank's things that best add up to a sentence. Each may match a region of its own."""
        directions, parts = self._calibration.name_directions, []
        for _ in range(_PARTS):
            amounts = directions @ rest
            parts.append(amounts.max() * directions[amounts.argmax()])
            rest = rest - parts[-1]
        return parts

    def scores(self, evidence: Evidence) -> Floats:
        weights, spread = self.weights, self._calibration.spread
        whole, region = self._in_spreads(evidence)
        region -= (
            weights.rivals * evidence.rivals + weights.background * evidence.background / spread
        )
        gate = (0.5 + (self._recipe.tau - whole) / _GATE_WIDTH).clip(0, 1)
        scores: Floats = whole + weights.region * gate * (region - whole).clip(min=0)
        scores += weights.ungated * region
        scores += weights.parts / spread * evidence.parts - weights.commonness * self._commonness
        if evidence.detected is None:
            return scores
        return with_detections(scores, evidence.detected, weights.thing)

    def whole_leads(self, evidence: Evidence) -> bool:
        whole, region = self._in_spreads(evidence)
        return bool(whole[0] >= region[0])

    def _in_spreads(self, evidence: Evidence) -> tuple[Floats, Floats]:
        usual = self._calibration
        hubness = (evidence.hubness - usual.usual_hubness) * self.blend
        whole = evidence.whole - _HUBNESS_WEIGHT * (hubness[:, 0] + hubness[:, 1])
        region = evidence.region + _STAGE_GAP_WEIGHT * usual.stage_gap * (1 - evidence.refined)
        return (
            (whole - self._usual_whole) / usual.spread,
            (region - usual.usual_region @ self.blend) / usual.spread + _REGION_LEAD,
        )


def text_term(
    vector: Floats, recipe: Recipe, calibration: Calibration, kinds: Kinds | None = None
) -> Term:
    """Without `kinds`, it is the plain gate that a calibration measures."""
    return (CalibratedText if recipe.regions else PublishedText)(vector, recipe, calibration, kinds)
