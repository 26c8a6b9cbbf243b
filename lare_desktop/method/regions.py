"""Reducing the patch vectors of a photo's views to a few regions, each with its extent.

Averaging similar patches would wash small things out. Instead we keep the patches that best show
some nameable thing, judged against a broad bank of names, and let the rest go.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lare_desktop.core.arrays import Floats
from lare_desktop.core.geometry import Box
from lare_desktop.method.calibration import Calibration
from lare_desktop.method.telling import most_telling

_SMOOTHING = 0.55  # in patches: a neighbour counts a fifth, so a thing of one patch survives
_SELECTION_TEMPERATURE = 2.0  # in spreads: mild, so that faint things get a region too
_NAMING_TEMPERATURE = 0.5  # in spreads: sharp, so that only near synonyms share a patch
_EXTENT_DROP = 0.35  # of the way from a peak down to the median; more runs into neighbours


class Regions(NamedTuple):
    vectors: Floats  # regions x dimensions
    boxes: Floats  # regions x 4


class View(NamedTuple):
    """The patches of one encoded part of a photo."""

    box: Box
    vectors: Floats  # patches x dimensions, row by row

    @property
    def side(self) -> int:
        return math.isqrt(len(self.vectors))


def unit(vectors: Floats) -> Floats:
    result: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-12)
    return result


def smoothed(view: View) -> View:
    """Each patch takes in a little of its neighbours, which cancels much of its noise."""
    side = view.side
    steps = np.arange(side, dtype=np.float32)
    blur = np.exp(-((steps[:, None] - steps) ** 2) / (2 * _SMOOTHING**2))
    grid = blur @ (blur @ view.vectors.reshape(side, -1)).reshape(side, side, -1)
    return View(view.box, unit(grid.reshape(view.vectors.shape)))


def pooled(view: View, box: Box) -> Floats:
    """The mean of the view's patches in this box of the photo, favouring its middle."""
    places = (np.arange(view.side, dtype=np.float32) + 0.5) / view.side
    reach_x = (box.width + view.box.width / view.side) / 2
    reach_y = (box.height + view.box.height / view.side) / 2
    across = (view.box.x0 + places * view.box.width - box.centre[0]) / reach_x
    down = (view.box.y0 + places * view.box.height - box.centre[1]) / reach_y
    return unit(np.exp(-2 * (down[:, None] ** 2 + across**2)).ravel() @ view.vectors)


def named(naming: Floats) -> Floats:
    """From a patch's scores for the bank's names, weights that favour its best few."""
    weights: Floats = np.exp((naming - naming.max(axis=-1, keepdims=True)) / _NAMING_TEMPERATURE)
    return weights


def select_regions(
    views: list[View], earlier: Regions | None, count: int, calibration: Calibration
) -> Regions:
    """The best `count` among the views' patches and the earlier regions."""
    parts = [view.vectors for view in views] + ([earlier.vectors] if earlier else [])
    vectors = np.concatenate(parts)
    # The codes' few dimensions hold all that names can tell apart, and make this product cheap.
    naming = (vectors - calibration.region_centre) @ calibration.encoder @ calibration.coded_names.T
    chosen = np.sort(most_telling(naming, count, _SELECTION_TEMPERATURE))
    boxes, start = [], 0
    for view in views:
        end = start + len(view.vectors)
        peaks = chosen[(start <= chosen) & (chosen < end)] - start
        boxes.append(_extents(view, naming[start:end], peaks))
        start = end
    if earlier:
        boxes.append(earlier.boxes[chosen[chosen >= start] - start])
    return Regions(vectors[chosen], np.concatenate(boxes))


def _extents(view: View, naming: Floats, peaks: NDArray[np.intp]) -> Floats:
    """For each peak, the box of the connected patches that show what it shows."""
    from scipy import ndimage

    side, each = view.side, np.arange(len(peaks))
    shows = named(naming[peaks]) @ naming.T
    top = shows[each, peaks]
    least = top - _EXTENT_DROP * np.abs(top - np.median(shows, axis=1))
    sideways = np.pad(ndimage.generate_binary_structure(2, 1)[None], ((1, 1), (0, 0), (0, 0)))
    labels, _ = ndimage.label((shows >= least[:, None]).reshape(-1, side, side), sideways)
    own = labels == labels[each, peaks // side, peaks % side][:, None, None]
    spans = np.stack([own.any(axis=1), own.any(axis=2)], axis=1)  # peaks x (across, down) x side
    edges = np.concatenate([spans.argmax(axis=2), side - spans[..., ::-1].argmax(axis=2)], axis=1)
    size = np.tile([view.box.width, view.box.height], 2)
    boxes: Floats = (np.tile(view.box[:2], 2) + edges / side * size).astype(np.float32)
    return boxes
