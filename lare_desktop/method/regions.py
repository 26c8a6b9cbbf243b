"""Merging the patch vectors of a photo's views into a few regions, each with its place."""

import math
from typing import NamedTuple

import numpy as np

from lare_desktop.core.geometry import Box
from lare_desktop.core.vectors import Floats

_SMOOTHING = 0.55  # in patches


class Regions(NamedTuple):
    vectors: Floats  # regions x dimensions, unit length
    boxes: Floats  # regions x 4


def unit(vectors: Floats) -> Floats:
    result: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-12)
    return result


def patches_of(vectors: Floats, view: Box) -> Regions:
    """One view's patches. Each takes in a little of its neighbours, which cancels much noise."""
    side = math.isqrt(len(vectors))
    steps = np.arange(side, dtype=np.float32)
    blur = np.exp(-((steps[:, None] - steps) ** 2) / (2 * _SMOOTHING**2))
    grid = blur @ (blur @ vectors.reshape(side, -1)).reshape(side, side, -1)
    cells = [
        Box(x / side, y / side, (x + 1) / side, (y + 1) / side).within(view)
        for y in range(side)
        for x in range(side)
    ]
    return Regions(unit(grid.reshape(len(vectors), -1)), np.array(cells, np.float32))


def joined(parts: list[Regions]) -> Regions:
    return Regions(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


def merge(patches: Regions, count: int) -> Regions:
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    if len(patches.vectors) <= count:
        return patches
    distances = np.sqrt((2 - 2 * patches.vectors @ patches.vectors.T).clip(min=0))
    labels = fcluster(linkage(squareform(distances, checks=False), "ward"), count, "maxclust")
    members = labels == np.unique(labels)[:, None]
    vectors = unit(members.astype(np.float32) @ patches.vectors)
    typical = np.where(members, vectors @ patches.vectors.T, -1).argmax(axis=1)
    return Regions(vectors, patches.boxes[typical])
