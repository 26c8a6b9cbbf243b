"""How far boxes overlap, for arrays of them. The last axis is x0, y0, x1, y1."""

import numpy as np
from numpy.typing import NDArray

from lare_desktop.core.arrays import Floats

_LEAST_AREA = 1e-6  # so that a box with no width can be divided by


def areas(boxes: Floats) -> Floats:
    area: Floats = (boxes[..., 2] - boxes[..., 0]) * (boxes[..., 3] - boxes[..., 1])
    return area.clip(min=_LEAST_AREA)


def shared(one: Floats, other: Floats) -> Floats:
    across = np.minimum(one[..., 2], other[..., 2]) - np.maximum(one[..., 0], other[..., 0])
    down = np.minimum(one[..., 3], other[..., 3]) - np.maximum(one[..., 1], other[..., 1])
    area: Floats = across.clip(min=0) * down.clip(min=0)
    return area


def iou(one: Floats, other: Floats) -> Floats:
    both = shared(one, other)
    share: Floats = np.divide(both, areas(one) + areas(other) - both)
    return share


def containment(one: Floats, other: Floats) -> Floats:
    """The share of the smaller box that lies in the larger."""
    share: Floats = np.divide(shared(one, other), np.minimum(areas(one), areas(other)))
    return share


def agreement(one: Floats, other: Floats) -> Floats:
    """From 0 to 1. A box inside another gets at least a half, as a thing's part should."""
    own, others = areas(one), areas(other)
    per_area = (1 / np.minimum(own, others) + 1 / np.sqrt(own * others)) / 2
    share: Floats = np.multiply(shared(one, other), per_area)
    return share


def distinct(clashes: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Of boxes in falling order, whether each is clear of every better one that is kept."""
    kept = np.ones(len(clashes), bool)
    for place, own in enumerate(clashes):
        if kept[place]:
            kept[place + 1 :] &= ~own[place + 1 :]
    return kept
