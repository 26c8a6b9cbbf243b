"""Where the matches end, for twenty photos or half a million, whether one matches or most do."""

import math
from typing import NamedTuple

import numpy as np

from lare_desktop.core.arrays import Floats

_TAIL_SHARE = 0.03  # of a sample: few enough to fall off evenly, and enough to measure
_SURE_CHANCE = 7e-4  # that a photo without the thing passes `sure`
_USUAL_LIBRARY = 350  # photos; at this size, nine absent things in ten find no match
# At 1, chance would pass the bar as seldom at any size, but a lone true match would hardly ever
# pass it in a very large library.
_GROWTH = 0.5
_LOOSEST = 1.3  # slopes below `sure`. Further down, fewer than half the photos have the thing
# How far results must outnumber those that chance brings: to show that the thing is there at all,
# though none is sure, and then to be matches. Some words' chance is several times the usual.
_TO_BE_THERE, _TO_MATCH = 6.0, 2.0
_FEWEST_TOGETHER = 3  # two look-alikes may be one view taken twice
_TOP_SHARE = 1 / 300  # so that one freak score in a large library does not hide the rest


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
    # The more photos there are, the higher chance alone reaches.
    bar = tail.sure + _GROWTH * tail.slope * math.log(max(photos, 1) / _USUAL_LIBRARY)

    def lowest_step(outnumbering: float, fewest: int) -> float:
        """The least score that so many more results pass than chance would bring."""
        counts = np.arange(1, len(best_scores) + 1)
        ladder = tail.sure - tail.slope * np.log(counts / (outnumbering * _SURE_CHANCE * photos))
        ladder = ladder.clip(min(tail.sure - _LOOSEST * tail.slope, bar), bar)
        return float(ladder[(best_scores >= ladder) & (counts >= fewest)].min(initial=bar))

    if not len(best_scores) or best_scores[0] < lowest_step(_TO_BE_THERE, _FEWEST_TOGETHER):
        return bar
    # Some things score high even where they are absent, so stay near the best results too.
    top = float(best_scores[min(int(photos * _TOP_SHARE), len(best_scores) - 1)])
    return max(lowest_step(_TO_MATCH, 1), tail.median + share_of_best * (top - tail.median))
