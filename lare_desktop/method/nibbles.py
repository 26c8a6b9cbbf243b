"""Vectors at four bits a dimension, and their products with queries."""

import numpy as np
from numpy.typing import NDArray

from lare_desktop.core.arrays import Floats

Codes = NDArray[np.uint8]  # a byte's high half is of the vector's first half

STEP = 0.335  # in standard deviations: the least error for 16 even levels
_MIDDLE = 7.5


def pack(vectors: Floats) -> tuple[Floats, Codes]:
    """Each vector's scale, and its codes."""
    scales = (STEP * np.sqrt((vectors**2).mean(axis=1))).clip(min=1e-6)
    levels = (vectors / scales[:, None] + _MIDDLE).round().clip(0, 15).astype(np.uint8)
    high, low = np.split(levels, 2, axis=1)
    return scales, high << 4 | low


def unpack(scales: Floats, codes: Codes) -> Floats:
    levels = np.concatenate([codes >> 4, codes & 15], axis=-1).astype(np.float32)
    return (levels - _MIDDLE) * scales[..., None]


def products(scales: Floats, codes: Codes, queries: Floats) -> Floats:
    """Any shape of vectors x queries. Whole numbers are quicker, and alike in any batch."""
    import numkong

    rows = np.ascontiguousarray(codes).reshape(-1, codes.shape[-1])
    if not len(rows):
        return np.zeros((*scales.shape, len(queries)), np.float32)
    steps = np.abs(queries).max(axis=1).clip(min=1e-12) / 127
    weights = (queries / steps[:, None]).round().astype(np.int8)
    # The high halves are left in place, as 16 times a level from -8 to 7.
    halves = ((rows & 0xF0) ^ 0x80, rows & 15)
    high, low = (
        np.asarray(numkong.dots_packed(half.view(np.int8), numkong.dots_pack(own, dtype="int8")))
        for half, own in zip(halves, map(np.ascontiguousarray, np.hsplit(weights, 2)), strict=True)
    )
    first, second = (it.sum(axis=1, dtype=np.float32) for it in np.hsplit(weights, 2))
    sums = (high // 16 + low).astype(np.float32) + ((8 - _MIDDLE) * first - _MIDDLE * second)
    result: Floats = (sums * steps).reshape(*scales.shape, -1) * scales.astype(np.float32)[
        ..., None
    ]
    return result
