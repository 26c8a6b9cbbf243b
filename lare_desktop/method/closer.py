"""The closer look: where to cut a photo around its box, and what that crop adds to its score."""

from typing import NamedTuple

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.core.geometry import Box
from lare_desktop.method import nibbles
from lare_desktop.method.calibration import Calibration
from lare_desktop.method.regions import View, smoothed
from lare_desktop.method.scoring import Term

LARGEST_AREA = 0.1  # a larger thing has been seen well enough, so the time goes to smaller ones
_CONTEXT = 1.6  # of the box's longer side: a thing is known partly by what is around it
_SMALLEST_SIDE = 0.15  # of the photo's longer side: below that, a small file holds only blur
_WIDEST = 2  # times the shorter side, which stands for the longer one in a panorama
# What is expected comes from logistic regression, so that a score stands for about the same odds
# with a closer look or without. The weight is above the regression's, which ranks a little better.
_NAME_WEIGHT, _RIVALS_WEIGHT = 0.35, 0.3
_EXPECTED_AT_ZERO, _EXPECTED_SLOPE = 1.9, 0.75
_DESCRIPTION_WEIGHT = 0.5  # colours and patterns show better in a crop than a name does
MOST_GAIN = 1.0  # in spreads, for all but one crop in a hundred


class Sight(NamedTuple):
    """Patches of a crop, as small as regions, so that many can be remembered."""

    scales: Floats
    codes: nibbles.Codes


def crop_around(box: Box, width: int, height: int) -> Box:
    """A square in pixels, as far as the photo allows."""
    side = max(_CONTEXT * box.width * width, _CONTEXT * box.height * height)
    side = max(side, _SMALLEST_SIDE * min(max(width, height), _WIDEST * min(width, height)))
    return Box.around(*box.centre, side / width, side / height)


def sight(view: View, box: Box, calibration: Calibration) -> Sight:
    """Only the patches on the box count: that is what the user will be shown."""
    middles = (np.arange(view.side) + 0.5) / view.side
    patch_width, patch_height = view.box.width / view.side, view.box.height / view.side
    across = np.abs(view.box.x0 + middles * view.box.width - box.centre[0])
    down = np.abs(view.box.y0 + middles * view.box.height - box.centre[1])
    # A hair over half a patch, so that even a box with no width touches one.
    on_box = np.outer(
        down <= box.height / 2 + 0.501 * patch_height, across <= box.width / 2 + 0.501 * patch_width
    )
    vectors = smoothed(view).vectors[on_box.ravel()]
    return Sight(*nibbles.pack((vectors - calibration.region_centre) @ calibration.encoder))


def gains(seen: list[Sight], scores: Floats, term: Term, calibration: Calibration) -> Floats:
    """In spreads. It is nothing for a crop that shows what its photo's score led one to expect."""
    weights = term.region_vector @ calibration.decoder / calibration.spread
    patches = (nibbles.unpack(*it) for it in seen)
    best = np.stack([it[(it @ weights).argmax()] for it in patches])
    shown = best @ weights - _RIVALS_WEIGHT * calibration.rivalry(best)
    surprise: Floats = shown - _EXPECTED_AT_ZERO - _EXPECTED_SLOPE * scores
    if term.kinds.is_name:
        return _NAME_WEIGHT * surprise
    # What to expect of a description depends on its length, so its photos only change places.
    surprise -= surprise.mean()
    return _DESCRIPTION_WEIGHT * surprise
