"""Choosing the parts of a photo to encode: panorama tiles, and low-attention windows."""

import math
import zlib

import numpy as np

from lare_desktop.core.arrays import Floats, Pixels
from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.method.recipes import Recipe

_PANORAMA_ASPECT = 2.5  # past any camera's frame. Squashed further, things lose their shapes
_TILE_ASPECT = 1.5  # like the photos that the models were trained on
_MOST_TILES = 12  # bounds the time of one file; a full turn of the camera needs fewer
_TILE_OVERLAP = 0.1  # so that a small thing on a seam is whole in one tile
_ALIKE_PATCHES = 8  # more than a small thing covers, so that only walls and skies seem common
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def tiles(width: int, height: int) -> list[Box]:
    """The whole photo, or for a panorama a row of overlapping tiles along it."""
    aspect = max(width, height) / min(width, height)
    if aspect <= _PANORAMA_ASPECT:
        return [WHOLE]
    count = min(round(aspect / _TILE_ASPECT), _MOST_TILES)
    length = (1 + _TILE_OVERLAP) / count
    spans = [
        (start, min(start + length, 1.0)) for start in np.linspace(0, 1 - length, count).tolist()
    ]
    return [Box(a, 0.0, b, 1.0) if width > height else Box(0.0, a, 1.0, b) for a, b in spans]


def overlooked(received: Floats, patches: Floats, image: Pixels, recipe: Recipe) -> Floats:
    """A square map of where a closer look is most needed.

    `received` is the attention that each patch receives, per head. Low attention alone would also
    pick bare walls, so `recipe.detail` adds patches that are sharp, and unlike any others.
    """
    side = math.isqrt(len(patches))
    result = _inverse_attention(received, recipe.heads)
    if recipe.detail:
        likeness = np.sort(patches @ patches.T, axis=1)[:, -_ALIKE_PATCHES:].mean(axis=1)
        result = _ranks(result) + _ranks(-likeness) + _ranks(_sharpness(image, side))
    return result.reshape(side, side)


def _inverse_attention(received: Floats, heads: int) -> Floats:
    low, high = received.min(axis=1, keepdims=True), received.max(axis=1, keepdims=True)
    scaled = (received - low) / (high - low + 1e-8)
    liveliest = np.argsort(-scaled.var(axis=1))[:heads]
    result: Floats = 1 - scaled[liveliest].mean(axis=0)
    return result


def _sharpness(image: Pixels, side: int) -> Floats:
    patch = len(image) // side
    grey = image[: side * patch, : side * patch] @ _LUMA
    edges = sum(np.abs(np.diff(grey, axis=it, append=grey.take([-1], it))) for it in (0, 1))
    result: Floats = np.reshape(edges, (side, patch, side, patch)).mean(axis=(1, 3)).ravel()
    return result


def _ranks(values: Floats) -> Floats:
    return np.argsort(np.argsort(values, kind="stable")).astype(np.float32)


def choose_windows(need: Floats, size: int, recipe: Recipe, count: int) -> list[Box]:
    """`count` windows at most, best first. The map is scaled to `size` pixels, as in the paper."""
    if recipe.crop_choice == "grid":
        return _grid(count)
    window, stride = (max(round(it * size), 1) for it in (recipe.window, recipe.stride))
    starts = range(0, size - window + 1, stride)
    # Scaling the map and averaging a window are both linear, and separate by axis.
    scaling = _bilinear(len(need), size)
    averages = np.stack([scaling[start : start + window].mean(axis=0) for start in starts])
    means = (averages @ need @ averages.T).ravel()
    if recipe.crop_choice == "random":
        means = np.random.default_rng(zlib.crc32(need.tobytes())).random(len(means))
    boxes = [
        Box(x / size, y / size, (x + window) / size, (y + window) / size)
        for y in starts
        for x in starts
    ]
    kept: list[Box] = []
    for index in np.argsort(-means, kind="stable"):
        if len(kept) == count:
            break
        if all(boxes[index].iou(box) <= recipe.overlap for box in kept):
            kept.append(boxes[index])
    return kept


def _bilinear(source: int, target: int) -> Floats:
    """The target x source matrix that resizes one axis."""
    centres = ((np.arange(target) + 0.5) * source / target - 0.5).clip(0, source - 1)
    weights: Floats = (1 - np.abs(centres[:, None] - np.arange(source))).clip(min=0).astype("f4")
    return weights


def _grid(count: int) -> list[Box]:
    """`count` cells that cover the photo, in rows that are as even as can be."""
    rows = np.array_split(np.arange(count), max(math.isqrt(count), 1))
    return [
        Box(x / len(row), y / len(rows), (x + 1) / len(row), (y + 1) / len(rows))
        for y, row in enumerate(rows)
        for x in range(len(row))
    ]
