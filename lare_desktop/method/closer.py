"""The closer look: where to cut a photo around its box, and what that crop adds to its score."""

from typing import NamedTuple

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.method import nibbles
from lare_desktop.method.calibration import Calibration
from lare_desktop.method.regions import View, smoothed
from lare_desktop.method.scoring import Term

LARGEST_AREA = 0.1  # a larger thing has been seen well enough, so the time goes to smaller ones
_CONTEXT = 1.6  # of the box's longer side: a thing is known partly by what is around it
_SMALLEST_SIDE = 0.15  # of the photo's longer side: below that, a small file holds only blur


class Sight(NamedTuple):
    """A crop's patches, as small as regions, so that many can be remembered."""

    scales: Floats
    codes: nibbles.Codes


def crop_around(box: Box, width: int, height: int) -> Box:
    """A square in pixels, as far as the photo allows."""
    side = max(_CONTEXT * box.width * width, _CONTEXT * box.height * height)
    side = max(side, _SMALLEST_SIDE * min(max(width, height), 2 * min(width, height)))
    return Box.around(*box.centre, side / width, side / height)


def sight(patches: Floats, calibration: Calibration) -> Sight:
    vectors = smoothed(View(WHOLE, patches)).vectors
    return Sight(*nibbles.pack((vectors - calibration.region_centre) @ calibration.encoder))


def gain(seen: Sight, term: Term, score: float, calibration: Calibration) -> float:
    """In spreads. It is nothing for a crop that shows what its score led one to expect."""
    weights = term.region_vector @ calibration.decoder / calibration.spread
    best = float(np.max(nibbles.products(*seen, weights[None])))
    return term.weights.thing * 0.4 * (best - score)
