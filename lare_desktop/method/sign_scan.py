"""Estimates every photo's best region score from one bit a dimension, very fast.

One 64-bit word holds one dimension's sign for 64 regions of one photo. Adding such words with
bitwise adders, as a circuit would, counts for all the regions at once how far their signs agree
with the query's. NumPy's SIMD loops do that for thousands of photos a call.
"""

import math
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from lare_desktop.core.arrays import Floats

Words = NDArray[np.uint64]
REGIONS_PER_WORD = 64

# A dimension counts 0, 1, 2 or 4 times, as the query's size there passes these deviations.
# Powers of two need no multiplying, and leaving out the smallest saves nearly half the work.
_LEVEL_EDGES = (0.6, 1.1, 1.8)


def sign_words(signs: NDArray[np.bool_]) -> Words:
    """From photos x regions x dimensions to dimensions x photos x words."""
    words = math.ceil(signs.shape[1] / REGIONS_PER_WORD)
    repeated = np.arange(words * REGIONS_PER_WORD) % signs.shape[1]
    return np.packbits(np.ascontiguousarray(signs[:, repeated].transpose(2, 0, 1)), axis=2).view(
        np.uint64
    )


class SignScan:
    def __init__(self, query: Floats) -> None:
        sizes = np.abs(query)
        levels = np.searchsorted(np.multiply(_LEVEL_EDGES, np.sqrt((query**2).mean())), sizes) - 1
        used = np.flatnonzero(levels >= 0)
        self._terms = [(int(it), int(levels[it]), bool(query[it] < 0)) for it in used]
        weights = 2.0 ** levels[used]
        self._total = float(weights.sum())
        # A sign stands for sqrt(pi / 2) deviations, and the weights for the query's sizes.
        self._scale = math.sqrt(math.pi / 2) * float(
            query @ query / max(weights @ sizes[used], 1e-12)
        )

    def best_products(self, words: Words) -> Floats:
        """For each photo, the query's largest product with a region of deviation one."""
        most = np.zeros(words.shape[1:], np.float32)
        leaders = ~np.zeros(words.shape[1:], np.uint64)
        for bit in reversed(self._count_agreements(words)):
            ahead = leaders & bit
            has_bit = ahead != 0
            leaders = np.where(has_bit, ahead, leaders)
            most += most + has_bit
        products: Floats = (2 * most.max(axis=-1) - self._total) * self._scale
        return products

    def _count_agreements(self, words: Words) -> list[Words]:
        """The bits of each region's weighted count, lowest first."""
        waiting: dict[int, list[Words]] = defaultdict(list)

        def add(level: int, c: Words) -> None:
            while len(waiting[level]) == 2:
                a, b = waiting[level]
                either = a ^ b
                waiting[level] = [either ^ c]
                level, c = level + 1, a & b | either & c
            waiting[level].append(c)

        for dimension, level, is_negative in self._terms:
            add(level, ~words[dimension] if is_negative else words[dimension])
        zero = np.zeros(words.shape[1:], np.uint64)
        levels = range(int(self._total).bit_length())
        for level in levels:
            while len(waiting[level]) != 1:
                add(level, zero)
        return [waiting[level][0] for level in levels]
