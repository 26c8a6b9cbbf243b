"""From the detector's boxes and the regions' scores, the boxes that a result shows."""

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.core.geometry import Box
from lare_desktop.method import overlaps

# A box's worth is its logit, plus a share of the best score that a region over it has. The
# detector knows where things end, and the regions know better which thing is meant.
_REGIONS_WEIGHT = 0.4  # logits a spread
_ELSEWHERE = 3.75  # spreads off a region's score if the box is not on it
_REGIONS_ASKED = 8  # the others lie more than that below the best
_LEAST_WORTH = -5.0  # below it the detector has nothing where the regions point, and they do better

# Another instance must be nearly as good as the best, or else clear by itself. With these,
# in logits, two instances in three get a box, and most further boxes are on a labelled one.
_MARGIN = 0.6
_CLEAR_LOGIT = -1.5
_LEAST_LOGIT = -2.1
_SAME_THING = 0.6  # of the smaller box inside the larger: a part, or a group around it
_MOST_INSTANCES = 12  # more would hide the photo


def instances(
    boxes: Floats, logits: Floats, regions: Floats, scores: Floats, *, is_name: bool
) -> list[Box]:
    """Best first, and none if the detector has not seen the thing. `scores` are in spreads."""
    asked = np.argsort(-scores)[:_REGIONS_ASKED]
    apart = 1 - overlaps.agreement(boxes[:, None], regions[asked])
    support = (scores[asked] - scores[asked[0]] - _ELSEWHERE * apart).max(axis=1)
    worth = logits + _REGIONS_WEIGHT * support
    if worth.max() < _LEAST_WORTH:
        return []
    # To the detector every man is a "man in a yellow shirt", so the regions must agree on those.
    own = logits if is_name else worth
    least = own[worth.argmax()] - (_MARGIN if is_name else _MARGIN / 2)
    shown = (own >= (min(least, _CLEAR_LOGIT) if is_name else least)) & (logits >= _LEAST_LOGIT)
    shown[worth.argmax()] = True
    chosen = boxes[shown][np.argsort(-worth[shown], kind="stable")]
    repeats = overlaps.containment(chosen[:, None], chosen) > _SAME_THING
    return [Box(*it) for it in chosen[overlaps.distinct(repeats)][:_MOST_INSTANCES].tolist()]
