"""What the detector's boxes say of a query, and how that joins the regions' score."""

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.method import overlaps
from lare_desktop.method.codec import Records

# All in logits, and fitted by logistic regression on crowded and varied photos.
_DISAGREEMENT = 1.2  # for a box that is not where the best region is. More costs rank; less, boxes
_RIVAL_WEIGHT = 0.45  # of the best name's logit: a box that is surely something else counts less
# What size adds, for each e times the area. Of two doubtful boxes the smaller is the likelier, as a
# small thing gives a weak logit even when it is clear. Of two sure ones, people want the larger.
_DOUBTFUL_LOGIT, _SURE_LOGIT = -2.0, 0.2
_SIZE_IF_DOUBTFUL, _SIZE_IF_SURE = -0.3, 0.1
_USUAL_AREA, _SPECK_AREA = 0.007, 1e-4  # of the photo. Among specks, size tells nothing more

# These make a score stand for the same odds of a match with the detector and without it.
_KEPT_SHARE = 0.7  # of the regions' score, since the two say much the same
_SPREADS_PER_LOGIT = 0.9
_OFFSET = 3.2
_MOST_LOSS = 1.5  # spreads. It is blind to some things, such as fog, that the regions show clearly


def detected(found: Records, logits: Floats, best_regions: Floats, *, is_name: bool) -> Floats:
    """For each record, how well its best box shows the thing. Give one region's box for each."""
    if not is_name:  # a description's own name would count as a rival, and its parts lie apart
        likeliest: Floats = logits.max(axis=1)
        return likeliest
    boxes = found["boxes"].astype(np.float32)
    agreed = logits - _DISAGREEMENT * (1 - overlaps.agreement(boxes, best_regions[:, None]))
    best = np.arange(len(found)), agreed.argmax(axis=1)
    size = np.log((overlaps.areas(boxes[best]) + _SPECK_AREA) / _USUAL_AREA)
    size *= np.interp(
        logits[best], (_DOUBTFUL_LOGIT, _SURE_LOGIT), (_SIZE_IF_DOUBTFUL, _SIZE_IF_SURE)
    )
    result: Floats = agreed[best] - _RIVAL_WEIGHT * found["best"][best].astype(np.float32) + size
    return result


def with_detections(scores: Floats, detections: Floats, weight: float) -> Floats:
    """A photo whose detection is NaN keeps its score."""
    joined = _KEPT_SHARE * scores + _SPREADS_PER_LOGIT * detections + _OFFSET
    result: Floats = scores + weight * np.nan_to_num(joined - scores).clip(min=-_MOST_LOSS)
    return result
