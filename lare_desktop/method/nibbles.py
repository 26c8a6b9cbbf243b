"""Vectors at four bits a dimension, and their products with queries."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lare_desktop.core.arrays import Floats

Codes = NDArray[np.uint8]  # a byte's high half is of the vector's first half

STEP = 0.335  # in standard deviations: the least error for 16 even levels
_MIDDLE = 7.5
_REMEMBERED_QUERIES = 32  # those of one search, which asks again for each batch and each result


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

    if not scales.size:
        return np.zeros((*scales.shape, len(queries)), np.float32)
    high, low, steps, offsets = _prepared(queries.astype(np.float32).tobytes(), len(queries))
    first, second = (
        np.asarray(numkong.dots_packed(levels.view(np.int8).reshape(scales.size, -1), weights))
        for levels, weights in ((codes >> 4, high), (codes & 15, low))
    )
    sums = ((first + second).astype(np.float32) - offsets) * steps
    result: Floats = sums.reshape(*scales.shape, -1) * scales.astype(np.float32)[..., None]
    return result


@functools.lru_cache(_REMEMBERED_QUERIES)
def _prepared(queries: bytes, count: int) -> tuple[Any, Any, Floats, Floats]:
    """Each half's weights at eight bits, their steps, and their products with the middle level."""
    import numkong

    exact = np.frombuffer(queries, np.float32).reshape(count, -1)
    steps = np.abs(exact).max(axis=1).clip(min=1e-12) / 127
    weights = (exact / steps[:, None]).round().astype(np.int8)
    high, low = (numkong.dots_pack(it.copy(), dtype="int8") for it in np.hsplit(weights, 2))
    return high, low, steps, _MIDDLE * weights.sum(axis=1, dtype=np.float32)
