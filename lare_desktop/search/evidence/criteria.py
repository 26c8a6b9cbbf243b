"""What a search asks for: things wanted, and subjects to push down."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.method.cut_off import cut_off
from lare_desktop.method.scoring import Evidence, Term

# As levels, where 0 is an ordinary photo and 1 a sure match.
_UNWANTED_SHOWS = 0.35  # from here on, an unwanted subject is likely to be in the photo
_UNWANTED_WEIGHT = 1.5  # so that a sure sight of it takes a sure match down to an ordinary photo


@dataclass(frozen=True)
class Criteria:
    wanted: list[Term]  # words, an example, or both. The first chooses the box
    unwanted: list[Term]

    @property
    def terms(self) -> list[Term]:
        return self.wanted + self.unwanted

    @property
    def ordinary_score(self) -> float:
        return self.wanted[0].tail.median if self.wanted else -1.0

    def scores(self, evidence: Sequence[Evidence]) -> Floats:
        """From the evidence for each of `terms`."""
        if len(self.terms) == len(self.wanted) == 1:
            return self.wanted[0].scores(evidence[0])
        pairs = zip(self.terms, evidence, strict=True)
        levels = np.stack([term.tail.level(term.scores(it)) for term, it in pairs])
        wanted, unwanted = levels[: len(self.wanted)], levels[len(self.wanted) :]
        if not self.wanted:
            absence: Floats = _UNWANTED_SHOWS - unwanted.max(axis=0)
            return absence
        penalty = _UNWANTED_WEIGHT * (unwanted - _UNWANTED_SHOWS).clip(min=0).sum(axis=0)
        # Halfway from the mean to the least: a photo must suit both the words and the example.
        return self.wanted[0].tail.score((wanted.mean(axis=0) + wanted.min(axis=0)) / 2 - penalty)

    def cut_off(self, best_scores: Floats, photos: int) -> float:
        if not self.wanted:
            return 0.0
        first = self.wanted[0]
        tail = first.tail
        if len(self.wanted) > 1:  # chance seldom suits two terms at once
            tail = tail._replace(sure=tail.sure - 2 * tail.slope)
        return cut_off(best_scores, photos, tail, first.weights.share_of_best)
