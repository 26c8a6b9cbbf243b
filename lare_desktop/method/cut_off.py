"""Where the matches end, for twenty photos or half a million, whether one matches or most do."""

import math
from typing import NamedTuple

import numpy as np

from lare_desktop.core.arrays import Floats

_TAIL_SHARE = 0.03
_USUAL_LIBRARY = 350  # photos; at this size, seven absent things in eight find no match
_SURE_CHANCE = 7e-4  # that a photo without the thing passes `sure`
_GROWTH = 0.25  # below 1, or a lone true match could never pass in a very large library
_LOOSEST = 1.6  # slopes below `sure`
_TRUE_PER_FALSE = 2.0
_TOP_SHARE = 1 / 300


class Tail(NamedTuple):
    """The scores of photos that do not match."""

    median: float
    sure: float  # a score that they hardly ever reach
    slope: float  # the rise that makes them e times rarer

    @staticmethod
    def fitted(scores: Floats, chance: float = _SURE_CHANCE) -> "Tail":
        """Give a higher `chance` for a sample that holds some true matches."""
        median, start = np.quantile(scores, [0.5, 1 - _TAIL_SHARE]).tolist()
        slope = max(float(scores[scores >= start].mean()) - start, 1e-6)
        return Tail(median, start + slope * math.log(_TAIL_SHARE / chance), slope)

    def level(self, scores: Floats) -> Floats:
        """Scores of any kind on one scale: 0 is an ordinary photo, and 1 a sure match."""
        return (scores - self.median) / (self.sure - self.median)

    def score(self, levels: Floats) -> Floats:
        return self.median + levels * (self.sure - self.median)


def cut_off(best_scores: Floats, photos: int, tail: Tail, share_of_best: float) -> float:
    """The least score of a match. `best_scores` are the highest of `photos`, in falling order."""
    # Is the thing here at all? The more photos there are, the higher chance alone reaches.
    bar = tail.sure + _GROWTH * tail.slope * math.log(max(photos, 1) / _USUAL_LIBRARY)
    if not len(best_scores) or best_scores[0] < bar:
        return bar
    # It is, so go down for as long as results clearly outnumber those that chance would bring.
    by_chance = _TRUE_PER_FALSE * _SURE_CHANCE * photos
    ladder = tail.sure - tail.slope * np.log(np.arange(1, len(best_scores) + 1) / by_chance)
    ladder = ladder.clip(min(tail.sure - _LOOSEST * tail.slope, bar), bar)
    cut = float(ladder[best_scores >= ladder].min(initial=bar))
    # Some things score high even where they are absent, so stay near the best results too.
    top = float(best_scores[min(int(photos * _TOP_SHARE), len(best_scores) - 1)])
    return max(cut, tail.median + share_of_best * (top - tail.median))
