"""Packs the detector's best boxes of a photo into 4.5 kB, and scores them as they are."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lare_desktop.core.arrays import Floats
from lare_desktop.method import nibbles, overlaps
from lare_desktop.method.codec import Records
from lare_desktop.method.objects.basis import WIDTH, Basis
from lare_desktop.method.telling import most_telling

_BOXES = 72  # of 576. They fit 41 small things in 100, where all of them would fit 42.5
# These are each the best for some names. The rest are the likeliest others, which makes room for
# the fifth chair, though it says nothing new.
_TELLING_BOXES = 52
_TEMPERATURE = 1.5  # in logits: mild, so that faint things get a box too
_WEIGHED = 250  # the others never come to be kept, and would only slow the suppression
_SAME_BOX_IOU = 0.5

RECORD = np.dtype(
    [
        ("boxes", "<f2", (_BOXES, 4)),
        ("usual", "<f2", (_BOXES,)),  # the logit of the mean name, which the codes lack
        ("best", "<f2", (_BOXES,)),  # the highest logit of any everyday name
        ("scales", "<f2", (_BOXES,)),
        ("codes", "u1", (_BOXES, WIDTH // 2)),
    ]
)


def pack(boxes: Floats, vectors: Floats, offsets: Floats, basis: Basis) -> bytes:
    """A text's logit for a box is its product with the box's vector, plus the box's offset."""
    naming = vectors @ basis.names.T + offsets[:, None]
    kept = worth_keeping(boxes, naming)
    record = np.zeros((), RECORD)
    record["boxes"], record["best"] = boxes[kept], naming[kept].max(axis=1)
    record["usual"] = offsets[kept] + vectors[kept] @ basis.text_centre
    record["scales"], record["codes"] = nibbles.pack((vectors[kept] - basis.centre) @ basis.encoder)
    return record.tobytes()


def worth_keeping(boxes: Floats, naming: Floats) -> NDArray[np.intp]:
    """The places of the boxes to keep, from their logits for everyday names."""
    telling = most_telling(naming, _TELLING_BOXES, _TEMPERATURE)
    likely = np.argsort(-naming.max(axis=1))[:_WEIGHED]
    order = np.concatenate([telling, likely[~np.isin(likely, telling)]])
    repeats = overlaps.iou(boxes[order, None], boxes[order]) > _SAME_BOX_IOU
    repeats[:, : len(telling)] = False  # a shirt and its wearer may have nearly the same box
    return np.resize(order[np.argsort(~overlaps.distinct(repeats), kind="stable")], _BOXES)


def records(packed: Sequence[bytes]) -> Records:
    return np.frombuffer(b"".join(packed), RECORD)


def logits(found: Records, query: Floats) -> Floats:
    """Records x boxes."""
    products = nibbles.products(found["scales"], found["codes"], query[None, :-1])[..., 0]
    result: Floats = products + found["usual"].astype(np.float32) + query[-1]
    return result
